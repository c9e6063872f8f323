package io.dstream.stats.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusedFitTest {
    private static final String TABLE = """
            y,x,g,count,time
            0,0.1,a,0,8
            0,0.2,a,0,7
            0,0.3,b,2,6
            1,0.7,b,1,5
            0,0.9,c,4,4
            1,1.1,c,0,3
            1,1.3,b,3,2
            1,1.7,c,5,1
            """;

    private final Pipeline table = Mode.all().get(0).csv(TABLE);

    private static void assertRefused(Runnable fit, FitException.Reason reason, String fragment) {
        assertThatThrownBy(fit::run)
                .hasMessageContaining(fragment)
                .isInstanceOfSatisfying(
                        FitException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(reason));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            y ~ x + time + I(x * 0.3);             binomial; COLLINEAR;    "I(x * 0.3)" is a linear combination of x.
            y ~ x + time + I(x - time / 7) + g;    gaussian; COLLINEAR;    "I(x - time / 7)" is a linear combination of x, time.
            y ~ I(x + 1e9) + I(x * x + 1e9) + x;   gaussian; COLLINEAR;    Collinear terms
            y ~ x + I(x * 0 + 0.1);                poisson;  COLLINEAR;    is a linear combination of (Intercept).
            y ~ x + I(x * 0);                      gaussian; COLLINEAR;    "I(x * 0)" does not vary
            I(x > 0.5) ~ x;                        binomial; SEPARATION;   no finite estimate for (Intercept), x.
            y ~ g;                                 binomial; SEPARATION;   for (Intercept), g[b], g[c].
            y ~ relevel(g, 'b') + x;               binomial; SEPARATION;   Separation
            y ~ relevel(g, 'b');                   binomial; SEPARATION;   no finite estimate for g[a].
            count ~ relevel(g, 'c') + x;           poisson;  SEPARATION;   no finite estimate for g[a].
            I(x > 0) ~ time;                       binomial; SEPARATION;   is 1 in every row
            y ~ factor(time);                      gaussian; TOO_FEW_ROWS; 8 complete rows cannot give 8 estimates
            y ~ log(-x);                           gaussian; TOO_FEW_ROWS; no complete rows
            y ~ I(x * 1e200);                      gaussian; NO_CONVERGENCE; overflow
            x ~ 0 + I(time - 4.5);                 gamma;    NO_CONVERGENCE; No convergence after
            """)
    void glmGivesNoNumbersWhereThereAreNone(
            String formula, String family, FitException.Reason reason, String fragment) {
        assertRefused(() -> Glm.of(formula, Family.parse(family)).fit(table), reason, fragment);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ~ count + I(2 * count + 1); y;     COLLINEAR;    is a linear combination of count.
            ~ count + I(x * 0 + 0.1);   y;     COLLINEAR;    does not vary
            ~ x;                        y;     SEPARATION;   no finite estimate for x.
            ~ g;                        y;     SEPARATION;   no finite estimate for g[b], g[c].
            ~ relevel(g, 'b');          y;     SEPARATION;   no finite estimate for g[a].
            ~ x;                        y > 1; TOO_FEW_ROWS; no events
            """)
    void norDoesCox(String formula, String event, FitException.Reason reason, String fragment) {
        assertRefused(() -> Cox.of(formula, "time", event).fit(table), reason, fragment);
    }

    /** One of two groups has no event, or else just one. The groups may be numbers with a large offset. */
    @Test
    void separationIsFoundExactlyWhereAGroupHasNoEvent() {
        Random random = new Random(8);
        for (int round = 0; round < 40; round++) {
            int rows = 20 + random.nextInt(400);
            int rareRows = 2 + random.nextInt(rows / 2);
            double common = new double[] {0, 1, 2020, 1e9}[round / 2 % 4];
            double rare = common + (random.nextBoolean() ? 1 : -1);
            boolean isSeparated = round % 2 == 0;
            DataFrame groups = DataFrame.builder()
                    .add(
                            "x",
                            IntStream.range(0, rows)
                                    .mapToDouble(row -> row < rareRows ? rare : common)
                                    .toArray())
                    .add("noise", random.doubles(rows).toArray())
                    .add(
                            "time",
                            IntStream.range(0, rows)
                                    .map(row -> row == 0 ? 0 : random.nextInt(50))
                                    .toArray())
                    .add(
                            "y",
                            IntStream.range(0, rows)
                                    .map(row -> row < rareRows ? (row == 0 && !isSeparated ? 1 : 0) : row % 2)
                                    .toArray())
                    .build();
            List<Runnable> fits = List.of(
                    () -> Glm.of("y ~ x + noise", Family.BINOMIAL).fit(groups),
                    () -> Glm.of("y ~ x + noise", Family.POISSON).fit(groups),
                    () -> Cox.of("x + noise", "time", "y").fit(groups));

            for (Runnable fit : fits) {
                Throwable failure = catchThrowable(fit::run);
                assertThat(failure == null ? "fitted" : failure.getMessage())
                        .as("round %d, model %d", round, fits.indexOf(fit))
                        .startsWith(isSeparated ? "Separation" : "fitted");
            }
        }
    }

    @Test
    void pcaNeedsVariation() {
        Pipeline constant = table.mutate("k = 0.1", "zero = 0.0");

        assertRefused(
                () -> Pca.of("x", "k").scaled().fit(constant), FitException.Reason.COLLINEAR, "no variation in k");
        assertRefused(() -> Pca.of("x").fit(table.head(1)), FitException.Reason.TOO_FEW_ROWS, "at least two");
        assertThat(Pca.of("zero", "time", "k").fit(constant).components().get(0).stdDev())
                .isCloseTo(Math.sqrt(6), within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e200", "1e-200"})
    void sharesOfVarianceDoNotDependOnTheUnit(String unit) {
        Pipeline square =
                Mode.all().get(0).csv("a,b\n2,1\n2,-1\n-2,1\n-2,-1\n").mutate("a = a * " + unit, "b = b * " + unit);

        assertThat(Pca.of("a", "b").fit(square).components().get(0).share()).isCloseTo(0.8, within(1e-12));
    }

    @Test
    void weightsThatAreAllZeroAreNamed() {
        assertRefused(
                () -> Glm.of("x ~ time", Family.GAUSSIAN).weights("y * 0").fit(table),
                FitException.Reason.TOO_FEW_ROWS,
                "a weight of zero");
    }

    @EveryMode
    void aGammaMeanIsNeverNegative(Mode mode) {
        Predictor model = Glm.of("x ~ time", Family.GAMMA).fit(table).predictor();

        assertThatThrownBy(() -> mode.csv("time\n4\n5\n-1000\n").then(model).memCopy())
                .hasMessageContainingAll("row 3", "no positive mean");
    }

    @EveryMode
    void aValueOutsideItsRangeIsNamedWithItsRow(Mode mode) {
        Pipeline rows = mode.csv(TABLE);

        assertThatThrownBy(() -> Glm.of("count ~ x", Family.BINOMIAL).fit(rows))
                .hasMessageStartingWith("row 3, \"count\": the value is 2.0.");
        assertThatThrownBy(() -> Glm.of("x ~ log(time - 1)", Family.GAMMA).fit(rows))
                .hasMessageStartingWith("row 8, \"log(time - 1)\": the value is -Infinity.");
        assertThatThrownBy(() ->
                        Glm.of("x ~ y", Family.GAUSSIAN).weights("time - 4").fit(rows))
                .hasMessageContainingAll("row 6", "not negative");
        assertThatThrownBy(() -> KaplanMeier.of("time", "x").fit(rows))
                .hasMessageContainingAll("row 1", "An event must be");
    }

    @Test
    void modelsThatMakeNoSenseAreRefused() {
        assertThatThrownBy(() -> Glm.of("g ~ x", Family.BINOMIAL).fit(table)).hasMessageContaining("has 3: a, b, c");
        assertThatThrownBy(() -> Glm.of("g ~ x", Family.GAUSSIAN).fit(table))
                .hasMessageContaining("needs a number for \"g\"");
        assertThatThrownBy(() -> Glm.of("~ x", Family.GAUSSIAN).fit(table)).hasMessageContaining("needs a response");
        assertThatThrownBy(() -> Glm.of("y ~ x", Family.POISSON).link(Link.LOGIT))
                .hasMessageContaining("must be log");
        assertThatThrownBy(() -> Cox.of("y ~ x", "time", "y")).hasMessageContaining("nothing before the tilde");
    }

    @Test
    void tooManyTermsForTheBudgetAreRefused() {
        Pipeline wide = Pipeline.from(DataFrame.builder()
                        .add("k", IntStream.range(0, 400).toArray())
                        .build())
                .with(Settings.defaults().withMemory(1 << 20));

        assertThatThrownBy(() -> Glm.of("k ~ factor(k // 2)", Family.GAUSSIAN).fit(wide))
                .hasMessageStartingWith("A model of 200 terms takes more than");
    }
}
