package io.dstream.stats.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlmTest {
    private static final int MANY_ROWS = 200_000;

    private static double logit(double chance) {
        return Math.log(chance / (1 - chance));
    }

    @EveryMode
    void incompleteRowsAreCountedAndTheirLevelsAreNotUsed(Mode mode) {
        Pipeline table = mode.csv("y,g,w\n1,a,1\n3,a,1\n,lost,1\n5,b,1\n9,b,1\n4,,1\nNaN,b,1\n70,weightless,0\n");

        GlmFit fit = Glm.of("y ~ .", Family.GAUSSIAN).weights("w").fit(table);

        assertThat(fit.coefficients()).extracting(Coefficient::term).containsExactly("(Intercept)", "g[b]");
        assertThat(fit.coefficient("g[b]").estimate()).isCloseTo(5, within(1e-12));
        assertThat(List.of(fit.rows(), fit.rowsLeftOut(), fit.residualDf())).containsExactly(4L, 3L, 2L);
        assertThat(mode.notices()).containsExactly("The fit leaves out 3 rows with a missing value in y, g.");
    }

    @Test
    void aPerfectFitHasNoError() {
        GlmFit fit = Glm.of("y ~ x", Family.GAUSSIAN).fit(Csv.parse("y,x\n2,1\n4,2\n6,3\n8,4\n"));

        assertThat(fit.coefficient("x").estimate()).isCloseTo(2, within(1e-14));
        assertThat(fit.coefficient("x").stdError()).isCloseTo(0, within(1e-14));
    }

    @ParameterizedTest
    @CsvSource({"I(3 + 0.7 * x), gaussian", "I(x * 0 + 0.1), gaussian", "I(1 / (3 + x)), gamma", "I(x * 0 + 5), gamma"})
    void roundingIsNoEvidenceForATerm(String response, String family) {
        List<String> notices = new ArrayList<>();

        GlmFit fit = Glm.of(response + " ~ x + unrelated", Family.parse(family))
                .fit(randomRows().with(Settings.defaults().withNotices(notices::add)));

        assertThat(fit.coefficient("unrelated").estimate()).isCloseTo(0, within(1e-14));
        assertThat(fit.coefficient("unrelated").pValue()).isNaN();
        assertThat(fit.table().column("statistic").isNull(2)).isTrue();
        assertThat(notices).singleElement().asString().contains("exactly");
    }

    @Test
    void smallResidualsOfALargeResponseAreNotRounding() {
        GlmFit fit = Glm.of("I(1e12 + x + unrelated) ~ x", Family.GAUSSIAN).fit(randomRows());

        // The variance of a uniform number is a twelfth.
        assertThat(fit.dispersion()).isCloseTo(1.0 / 12, within(0.01));
    }

    private static Pipeline randomRows() {
        Random random = new Random(8);
        return Pipeline.from(DataFrame.builder()
                .add("x", random.doubles(1000).toArray())
                .add("unrelated", random.doubles(1000).toArray())
                .build());
    }

    @Test
    void anOutlierThatIsPredictedPerfectlyIsNotSeparation() {
        String rows = "y,x\n0,0\n0,0\n1,0\n0,1\n1,1\n1,1\n";

        GlmFit fit = Glm.of("y ~ x", Family.BINOMIAL).fit(Csv.parse(rows + "1,9999999\n"));

        assertThat(fit.coefficient("x").estimate()).isCloseTo(logit(2.0 / 3) - logit(1.0 / 3), within(1e-9));
    }

    /** With one binary term, the estimate is the log odds ratio, and its variance the sum of the cells' reciprocals. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void manyRowsStartFromASampleUnlessItLacksALevel(boolean isRare) {
        Random random = new Random(8);
        int[] x = IntStream.range(0, MANY_ROWS)
                .map(row -> (isRare ? row / 50 == 1000 : random.nextBoolean()) ? 1 : 0)
                .toArray();
        int[] y = Arrays.stream(x)
                .map(value -> random.nextDouble() < 0.1 + 0.5 * value ? 1 : 0)
                .toArray();
        double[] cells = new double[4];
        IntStream.range(0, MANY_ROWS).forEach(row -> cells[2 * x[row] + y[row]]++);
        DataFrame table = DataFrame.builder().add("x", x).add("y", y).build();
        Glm model = Glm.of("y ~ x", Family.BINOMIAL);

        GlmFit fit = model.fit(Pipeline.from(table).with(Settings.defaults().withThreads(4)));
        GlmFit serial = model.fit(Pipeline.from(table.chunkSize(777))
                .with(Settings.defaults().withThreads(1).withMemory(1 << 20)));

        assertThat(fit.coefficient("x").estimate())
                .isCloseTo(Math.log(cells[0] * cells[3] / cells[1] / cells[2]), within(1e-10));
        assertThat(fit.coefficient("x").stdError())
                .isCloseTo(Math.sqrt(Arrays.stream(cells).map(cell -> 1 / cell).sum()), within(1e-8));
        assertThat(fit.passes() <= 4).isEqualTo(!isRare);
        assertThat(serial.coefficients()).isEqualTo(fit.coefficients());
    }

    @EveryMode
    void aLateFractionFitsOnceWithTheTrueTypes(Mode mode) {
        List<Long> fits = new ArrayList<>();
        Glm model = Glm.of("y ~ 1", Family.GAUSSIAN).onFit(fit -> fits.add(fit.rows()));

        DataFrame table =
                mode.csv("y\n" + "1\n".repeat(19) + "1.5\n").then(model).memCopy();

        assertThat(table.column("estimate").asDoubles().get(0)).isCloseTo(1.025, within(1e-14));
        assertThat(fits).containsExactly(20L);
    }
}
