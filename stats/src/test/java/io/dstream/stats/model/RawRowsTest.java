package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoding;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** New rows are taken as raw, unless their values show that they are prepared. */
class RawRowsTest {
    private static final EqualOptions CLOSE = EqualOptions.defaults().withRelativeTolerance(1e-9);

    private final Random random = new Random(22);

    private Pipeline normal(int rows, double mean, double deviation) {
        return Pipeline.from(DataFrame.builder()
                .add(
                        "x",
                        DoubleStream.generate(() -> random.nextGaussian(mean, deviation))
                                .limit(rows)
                                .toArray())
                .add("y", random.doubles(rows, 100, 101).toArray())
                .build());
    }

    private static Predictor fit(Pipeline rows) {
        return Glm.of("y ~ x", Family.GAUSSIAN).fit(rows).predictor();
    }

    private static List<Pipeline> rescaled(Pipeline raw) {
        return List.of(
                raw.center("x"),
                raw.centerAndScale("x"),
                raw.center("x").centerAndScale("x"),
                Encoding.of("x", Encoder.standardize()).fit(raw).trainingRows());
    }

    private static void assertRefused(Pipeline prepared, Step model) {
        assertThatThrownBy(() -> Pipeline.from(prepared.memCopy()).then(model).memCopy())
                .hasMessageContainingAll("forRawRows()", "forPreparedRows()");
    }

    @Test
    void rawRowsNeedNoChoiceHoweverManyTheyAre() {
        for (double mean : new double[] {0, 0.3, 2, -5, 1000}) {
            Pipeline raw = normal(100, mean, 1);
            Predictor plain = fit(raw);
            for (Pipeline past : rescaled(raw)) {
                Predictor model = fit(past);
                for (int rows : new int[] {0, 1, 3, 5000}) {
                    Pipeline fresh = normal(rows, mean, 1);
                    assertSameRows(fresh.then(model), fresh.then(plain), CLOSE);
                }
            }
        }
    }

    @Test
    void preparedRowsAreRefusedEvenIfRoundedOrFiltered() {
        for (Pipeline past : rescaled(normal(200, 80, 10))) {
            Predictor model = fit(past);
            for (String change : List.of("x = x", "x = round(x, 1)", "x = cast(round(x) as int64)")) {
                assertRefused(past.mutate(change), model);
                assertRefused(past.mutate(change).filter("x > 0"), model);
                assertRefused(past.mutate(change).head(1), model);
            }
            assertRefused(past, Pca.of("x", "y").fit(past).scores(1));
        }
    }

    @Test
    void manyRowsShowASmallShiftOrAChangeOfSpread() {
        Pipeline shifted = normal(400, 1, 1).center("x");
        Pipeline narrowed = normal(400, 0, 50).centerAndScale("x");
        Pipeline barelyShifted = normal(400, 0.2, 1).center("x");

        assertRefused(shifted.mutate("x = round(x, 1)").head(200), fit(shifted));
        assertRefused(narrowed.mutate("x = round(x, 1)").head(200), fit(narrowed));
        assertRefused(barelyShifted, fit(barelyShifted));
    }

    @EveryMode
    void rowsThatAreImplausibleEitherWayOrDeclaredRawAreRaw(Mode mode) {
        Pipeline raw = normal(50, 80, 2);
        Predictor model = fit(raw.center("x"));
        Pipeline far = mode.csv("x\n20\n");
        Pipeline zero = mode.csv("x\n0\n");

        assertSameRows(far.then(model), far.then(fit(raw)), CLOSE);
        assertRefused(zero, model);
        assertSameRows(zero.then(model.forRawRows()), zero.then(fit(raw)), CLOSE);
    }

    @EveryMode
    void aLimitNeitherHidesPreparedRowsNorCondemnsTheFirstRawOnes(Mode mode) {
        Pipeline raw = normal(50, 80, 2);
        Predictor model = fit(raw.center("x"));
        Pipeline stored = mode.from(raw.center("x").memCopy());
        Pipeline sorted =
                mode.csv("x\n0\n1\n" + "80\n".repeat(30)).mutate("g = x > 0").segment("g");

        assertThatThrownBy(() -> stored.then(model).head(2).memCopy()).hasMessageContaining("forPreparedRows()");
        assertSameRows(sorted.then(model).head(2), sorted.then(fit(raw)).head(2), CLOSE);
        assertSameRows(sorted.then(model), sorted.then(fit(raw)), CLOSE);
    }

    @EveryMode
    void aRareFlagAndAPlaceholderForTheResponseAreRaw(Mode mode) {
        Pipeline raw = normal(200, 0, 1).mutate("x = cast(x > 2 as int64)");
        Pipeline fresh = mode.csv("x,y\n1,0\n");

        assertSameRows(fresh.then(fit(raw.centerAndScale("x", "y"))), fresh.then(fit(raw)), CLOSE);
    }

    @Test
    void theTailOfASkewedColumnIsRaw() {
        Pipeline raw = normal(100, 0, 1).mutate("x = exp(2 * x) / 1000");
        Pipeline tail = raw.sort("x:desc").head(1);

        for (Pipeline past : rescaled(raw)) {
            assertSameRows(tail.then(fit(past)), tail.then(fit(raw)), CLOSE);
            assertRefused(past, fit(past));
        }
    }

    @EveryMode
    void integersThatNoDoubleHoldsAreRaw(Mode mode) {
        for (String large :
                List.of("-x * 100000000000000001", "cast(x as uint64) * cast(2000000000000000001 as uint64)")) {
            Pipeline raw = mode.csv("x,y\n1,3\n1,4\n3,8\n7,9\n").mutate("x = " + large);
            for (Pipeline past : List.of(
                    raw.centerAndScale("x"),
                    Encoding.of("x", Encoder.label()).fit(raw).trainingRows())) {
                Predictor model = fit(past);

                assertSameRows(
                        raw.then(model).select("prediction"), past.then(model).select("prediction"), CLOSE);
            }
        }
    }

    @EveryMode
    void levelsThatAreNumbersAreToldFromTheirCodes(Mode mode) {
        Pipeline raw = mode.csv("x,y\n1,3\n1,4\n1,2\n2,8\n2,7\n3,9\n");
        for (Encoder encoder : List.of(Encoder.label(), Encoder.frequency())) {
            Encoding.Fit encoded = Encoding.of("x", encoder).fit(raw);
            for (Pipeline past :
                    List.of(encoded.trainingRows(), encoded.trainingRows().centerAndScale("x"))) {
                Predictor model = fit(past);
                Pipeline withUnseen = mode.csv("x\n1\n7\n");

                assertSameRows(
                        raw.then(model).select("prediction"), past.then(model).select("prediction"), CLOSE);
                assertSameRows(withUnseen.then(model), withUnseen.then(model.forRawRows()));
                assertRefused(past.mutate("x = round(x, 1)"), model);
            }
        }
    }
}
