package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.step.Step;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelStepsTest {
    private static final DataFrame TRIAL = Reference.data("trial")
            .head(20)
            .select("site", "age", "marker", "weeks", "died")
            .memCopy();

    private static List<Step> steps() {
        Glm glm = Glm.of("weeks ~ site + log(marker)", Family.POISSON);
        Pca pca = Pca.of("age", "marker").scaled();
        return List.of(
                glm,
                glm.fit(TRIAL).predictor(),
                Cox.of("site + marker", "weeks", "died").summary(),
                KaplanMeier.of("weeks", "died").by("site"),
                pca,
                pca.scores(2));
    }

    @EveryMode
    void keepTheContract(Mode mode) {
        steps().forEach(step ->
                Contract.checkStep(mode, TRIAL, rows -> rows.segment("site").then(step)));
    }

    @Test
    void surviveSerialization() throws IOException, ClassNotFoundException {
        for (Step step : steps()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(step);
            }
            Step copy = (Step) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

            Pipeline rows = Pipeline.from(TRIAL).dropNA();
            assertSameRows(rows.then(copy), rows.then(step));
        }
    }

    @Test
    void scoresAreUncorrelatedAndSpreadAsTheirComponents() {
        Pipeline trial = Reference.data("trial");
        Pca analysis = Pca.of("age,marker,year").scaled();
        PcaFit fit = analysis.fit(trial);

        Pipeline moments = trial.then(analysis.scores(2))
                .aggregate("n = count(pc1)", "mean = mean(pc1)", "sd = sd(pc2)", "cross = mean(pc1 * pc2)");

        DataFrame expected = DataFrame.builder()
                .add("n", Type.INT64, 293)
                .add("mean", Type.FLOAT64, 0.0)
                .add("sd", Type.FLOAT64, fit.components().get(1).stdDev())
                .add("cross", Type.FLOAT64, 0.0)
                .build();
        assertSameRows(moments, expected, EqualOptions.defaults().withTolerance(1e-12));
        assertThat(fit.rowsLeftOut()).isEqualTo(7);
    }

    @EveryMode
    void aCurveCountsItsRowsAndTakesNullAsAGroup(Mode mode) {
        Pipeline table = mode.csv("t,status,g\n2,2,a\n1,2,\n2,1,a\n,2,a\n5,2,a\n1,1,a\n3,,a\n");

        KaplanMeier.Fit fit = KaplanMeier.of("t", "status = 2").by("g").fit(table);

        assertRows(
                Pipeline.from(fit.table())
                        .mutate("survival = round(survival, 3)", "known = std_error is not null")
                        .drop("std_error", "lower", "upper"),
                """
                g,time,at_risk,events,censored,survival,known
                a,1,4,0,1,1.0,true
                a,2,3,1,1,0.667,true
                a,5,1,1,0,0.0,false
                ,1,1,1,0,0.0,false
                """);
        assertThat(List.of(fit.rows(), fit.rowsLeftOut())).containsExactly(5L, 2L);
    }

    @Test
    void timesMayBeDurations() {
        Pipeline timed = Pipeline.from(TRIAL).mutate("span = from_epoch(weeks) - from_epoch(0)");

        assertThat(timed.then(KaplanMeier.of("span", "died"))
                        .schema()
                        .field("time")
                        .type())
                .isEqualTo(Type.DURATION);
        assertSameRows(timed.then(Cox.of("marker", "span", "died")), timed.then(Cox.of("marker", "weeks", "died")));
    }

    /** Copies of the rows at times of their own, all earlier, with no events: these are in no risk set. */
    @Test
    void manyBlocksThatSpillGiveTheSameFits() {
        Pipeline trial = Reference.data("trial");
        DataFrame early = trial.mutate("weeks = -weeks", "died = 0").memCopy();
        Source[] copies = Collections.nCopies(150, early).toArray(Source[]::new);
        Pipeline padded = Pipeline.from(early)
                .stack(copies)
                .stack(trial)
                .stack(copies)
                .with(trial.settings().withMemory(1 << 20));

        CoxFit fit =
                Cox.of("arm * site + age + log(marker) + year", "weeks", "died").fit(padded);
        PcaFit components = Pca.of("marker", "twin", "year").fit(padded);

        Reference.assertCoefficients(fit.coefficients(), "ties");
        for (int index = 0; index < 3; index++) {
            Reference.assertSixDigits(
                    "share",
                    components.components().get(index).share(),
                    Reference.rows("pca-trial").get(index).get("variance_share"));
        }
    }
}
