package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.csv.Csv;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoders;
import io.dstream.stats.encode.Encoding;
import io.dstream.stats.features.Poly;
import io.dstream.stats.formula.Design;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.window.Over;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A saved fit repeats the learnt steps before it. */
class ReplayTest {
    private static final String PAST = "y,x,z,g\n3,1,5,a\n4,2,3,b\n8,4,4,a\n9,5,9,b\n15,7,2,a\n14,9,1,b\n22,12,6,a\n";
    private static final String NEW = "x,z,g\n20,2,a\n,3,b\n30,7,b\n";
    private static final EqualOptions CLOSE = EqualOptions.defaults().withRelativeTolerance(1e-9);

    private static Predictor saved(String formula, Pipeline rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Glm.of(formula, Family.GAUSSIAN).fit(rows).predictor().save(out);
        return Predictor.load(new ByteArrayInputStream(out.toByteArray()), "model");
    }

    /** Least squares predicts the same after any change of basis, so the plain fit is the oracle. */
    private static void assertPredictsAs(String plainFormula, Predictor model, Mode mode) throws IOException {
        Pipeline fresh = mode.csv(NEW).segment("g");
        assertSameRows(fresh.then(model), fresh.then(saved(plainFormula, mode.csv(PAST))), CLOSE);
    }

    @EveryMode
    void centeringAndWhatBuildsOnItAreRepeated(Mode mode) throws IOException {
        Pipeline past = mode.csv(PAST)
                .centerAndScale("x", "z")
                .rename("z", "w")
                .then(Poly.of(2, "x"))
                .sort("y")
                .mutate("twice = 2 * w");

        assertPredictsAs("y ~ x + I(x^2) + z", saved("y ~ x + x_pow2 + twice", past), mode);
    }

    @EveryMode
    void encodersAndScoresAreRepeated(Mode mode) throws IOException {
        Encoding encoding = Encoding.of("g", Encoder.oneHot()).and("x", Encoder.standardize());
        Pipeline past = encoding.fit(mode.csv(PAST).center("z"))
                .trainingRows()
                .then(Pca.of("x", "z").scores(2));

        assertPredictsAs("y ~ x + z + g", saved("y ~ pc1 + pc2 + `g[b]`", past), mode);
    }

    @EveryMode
    void stepsThatTheRowsHaveBeenThroughAreNotRepeated(Mode mode) throws IOException {
        Encoding.Fit encoded = Encoding.of("z", Encoder.standardize()).fit(mode.csv(PAST));
        Pipeline past = encoded.trainingRows().center("x");
        Predictor model = saved("y ~ x + z", past);
        Predictor plain = saved("y ~ x + z", mode.csv(PAST));
        Pipeline expected = mode.csv(PAST).then(plain).select("prediction");

        Pipeline halfPrepared = mode.from(encoded.trainingRows().memCopy());
        assertThatThrownBy(() -> halfPrepared.then(model).memCopy()).hasMessageContainingAll("every one", "center x");
        assertSameRows(past.then(model).select("prediction"), expected, CLOSE);
        assertSameRows(mode.csv(PAST).then(encoded.encoders()).then(model).select("prediction"), expected, CLOSE);
        assertSameRows(mode.from(past.memCopy()).then(model.forPreparedRows()).select("prediction"), expected, CLOSE);
    }

    @Test
    void anEncoderThatWasSavedAndLoadedIsStillTheSameStep() throws IOException {
        Pipeline raw = Pipeline.from(Csv.parse(PAST));
        Encoding.Fit encoded = Encoding.of("x", Encoder.standardize()).fit(raw);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        encoded.encoders().save(out);
        Encoders loaded = Encoders.load(new ByteArrayInputStream(out.toByteArray()), "encoders");

        assertSameRows(
                raw.then(loaded).then(saved("y ~ x", encoded.trainingRows())).select("prediction"),
                raw.then(saved("y ~ x", raw)).select("prediction"),
                CLOSE);
    }

    @EveryMode
    void rowsThatAreEncodedAlreadyAreRefused(Mode mode) throws IOException {
        Pipeline raw = mode.csv(PAST).mutate("x = x / 2");
        Pipeline expected = raw.then(saved("y ~ x + g", raw)).select("prediction");
        for (Encoding encoding : List.of(
                Encoding.of("x", Encoder.standardize()),
                Encoding.of("g", Encoder.frequency()),
                Encoding.of("g", Encoder.label()))) {
            Pipeline past = encoding.fit(raw).trainingRows();
            Predictor model = saved("y ~ x + g", past);
            Reduction scores = Pca.of("x").fit(past).scores(1);
            Pipeline stored = mode.from(past.memCopy());

            assertThatThrownBy(() -> stored.then(model).memCopy())
                    .hasMessageContainingAll("forRawRows()", "forPreparedRows()");
            assertSameRows(stored.then(model.forPreparedRows()).select("prediction"), expected, CLOSE);
            assertSameRows(raw.then(model).select("prediction"), expected, CLOSE);
            assertSameRows(
                    raw.then(scores).select("pc1"),
                    stored.then(scores.forPreparedRows()).select("pc1"),
                    CLOSE);
        }
    }

    @EveryMode
    void stepsThatCannotBeAppliedTwiceByMistakeNeedNoChoice(Mode mode) throws IOException {
        Pipeline past = Encoding.of("g", Encoder.label())
                .and("z", Encoder.imputeMean())
                .fit(mode.csv(PAST))
                .trainingRows();

        assertSameRows(
                mode.csv(NEW).then(saved("y ~ g + z", past)),
                mode.csv(NEW).then(saved("y ~ g + z", mode.csv(PAST))),
                CLOSE);
    }

    @EveryMode
    void aRescaledResponseIsPredictedInItsOwnUnits(Mode mode) throws IOException {
        Pipeline raw = mode.csv(PAST);
        Pipeline standardized = Encoding.of("y", Encoder.standardize()).fit(raw).trainingRows();
        Pipeline imputed =
                Encoding.of("y", Encoder.imputeMean()).fit(raw.center("y")).trainingRows();
        Pipeline expected = mode.csv(NEW).then(saved("y ~ x", raw));

        for (Pipeline past : List.of(raw.center("y"), raw.center("y").centerAndScale("y"), standardized, imputed)) {
            assertSameRows(mode.csv(NEW).then(saved("y ~ x", past)), expected, CLOSE);
        }
        assertPredictsAs("y ~ x", saved("w ~ x", raw.centerAndScale("x", "y").rename("y", "w")), mode);
    }

    @EveryMode
    void rowsWhoseResponseIsCenteredGetCenteredPredictions(Mode mode) throws IOException {
        Pipeline raw = mode.csv(PAST);
        Pipeline past = raw.center("y");
        Pipeline stored = mode.from(past.memCopy());
        Predictor model = saved("y ~ x", past);
        UnaryOperator<Pipeline> residuals =
                rows -> rows.mutate("residual = y - prediction").select("residual");
        Pipeline expected = residuals.apply(raw.then(saved("y ~ x", raw)));

        assertSameRows(residuals.apply(past.then(model)), expected, CLOSE);
        assertSameRows(residuals.apply(stored.then(model.forPreparedRows())), expected, CLOSE);
        assertSameRows(residuals.apply(raw.then(model)), expected, CLOSE);
        assertThatThrownBy(() -> stored.then(model).memCopy()).hasMessageContainingAll("center y", "forPreparedRows()");
    }

    @Test
    void aFormulaOfACenteredColumnIsAResponseOfItsOwn() throws IOException {
        Pipeline past = Pipeline.from(Csv.parse(PAST)).center("y").mutate("y = y * y");
        Pipeline fresh = Pipeline.from(Csv.parse(NEW));

        assertSameRows(
                fresh.then(saved("y ~ x", past)), fresh.then(saved("y ~ x", Pipeline.from(past.memCopy()))), CLOSE);
    }

    @Test
    void whatCannotBeRepeatedIsRefused() throws IOException {
        Pipeline past = Pipeline.from(Csv.parse(PAST)).center("x");
        Pipeline fresh = Pipeline.from(Csv.parse(NEW));
        Predictor centered = saved("y ~ x", past);
        Predictor windowed = saved("y ~ total", past.window(Over.expanding(), "total = sum(x)"));
        Predictor overwritten = saved("y ~ v + z", past.mutate("v = x * z", "z = log(z)"));

        assertThatThrownBy(() -> fresh.center("x").then(centered).memCopy())
                .hasMessageContainingAll("center x", "forPreparedRows()");
        assertThatThrownBy(() -> fresh.then(windowed).memCopy()).hasMessageContainingAll("window", "cannot repeat");
        assertThatThrownBy(() -> fresh.then(overwritten).memCopy()).hasMessageContaining("cannot repeat");
        assertThatThrownBy(() -> fresh.drop("x").then(centered).memCopy())
                .hasMessageContaining("needs the column \"x\"");
    }

    @Test
    void aStepThatOwesNothingToLearningIsLeftToTheCaller() throws IOException {
        Pipeline past = Pipeline.from(Csv.parse(PAST)).mutate("z = log(z)");
        Pipeline fresh = Pipeline.from(Csv.parse(NEW)).mutate("z = log(z)");
        Predictor model =
                saved("y ~ x + z", Pipeline.from(Csv.parse(PAST)).center("x").mutate("z = log(z)"));

        assertSameRows(fresh.then(model), fresh.then(saved("y ~ x + z", past)), CLOSE);
    }

    @EveryMode
    void aSavedAnalysisScoresNewRowsByTheOldMeans(Mode mode) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Pca.of("x", "z").fit(mode.csv(PAST).centerAndScale("x", "z")).scores(1).save(out);
        Reduction loaded = Reduction.load(new ByteArrayInputStream(out.toByteArray()), "pca");

        assertSameRows(
                mode.csv(NEW).then(loaded),
                mode.csv(NEW).then(Pca.of("x", "z").scaled().fit(mode.csv(PAST)).scores(1)),
                CLOSE);
    }

    @EveryMode
    void bandsAreLevelsAndAnUnseenOneMayGiveNull(Mode mode) throws IOException {
        Predictor model = saved("y ~ age", mode.csv("y,age\n1,18-24\n2,18-24\n3,25-34\n5,25-34\n6,35+\n8,35+\n"));
        Pipeline fresh = mode.csv("age\n35+\n<18\n18-24\n<18\n");

        assertThatThrownBy(() -> fresh.then(model).memCopy()).hasMessageContaining("nullForUnseenLevels()");
        assertRows(
                fresh.then(model.nullForUnseenLevels()).mutate("prediction = round(prediction, 6)"),
                "age,prediction\n35+,7.0\n<18,\n18-24,1.5\n<18,\n");
        assertThat(Design.fit("~ n", mode.csv("n\n0\n1\n2\n3+\n")).size()).isEqualTo(4);
        assertThatThrownBy(() -> Design.fit("~ n", mode.csv("n\n0.7\n1.5\n2.5\n<0.5\n")))
                .hasMessageContaining("look like numbers");
    }
}
