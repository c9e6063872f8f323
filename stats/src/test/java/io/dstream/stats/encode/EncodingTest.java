package io.dstream.stats.encode;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.stats.internal.encode.Folds;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static final String TRAINING = """
            c,x,y
            b,1,1
            a,,0
            b,2,1
            ,9,0
            b,NaN,0
            a,4,1
            d,4,0
            b,4,0
            """;

    private static final String FRESH = "id,c\n1,b\n2,z\n3,\n4,a\n";

    private static Encoders fit(Mode mode, String column, Encoder encoder) {
        return Encoding.of(column, encoder).target("y").fit(mode.csv(TRAINING)).encoders();
    }

    private static double[] doubles(Pipeline rows, String column) {
        return rows.getCol(column).asDoubles().toArray();
    }

    @EveryMode
    void labelNumbersSortedLevels(Mode mode) {
        assertRows(mode.csv(FRESH).then(fit(mode, "c", Encoder.label())), "id,c\n1,1\n2,-1\n3,\n4,0\n");
        assertThat(mode.notices()).containsOnly("\"c\" has an unseen level in 1 row, first \"z\". Such rows get -1.");
    }

    @EveryMode
    void oneHotTakesThePlaceOfItsColumn(Mode mode) {
        assertRows(mode.csv("c,id\nb,1\nz,2\n,3\n").then(fit(mode, "c", Encoder.oneHot())), """
                c[a],c[b],c[d],c[null],id
                0,1,0,0,1
                0,0,0,0,2
                0,0,0,1,3
                """);
    }

    @EveryMode
    void oneHotKeepsTheMostFrequentAndTheLeastOfTies(Mode mode) {
        assertRows(mode.csv(FRESH).then(fit(mode, "c", Encoder.oneHot(3))), """
                id,c[a],c[b],c[d],c[other]
                1,0,1,0,0
                2,0,0,0,1
                3,0,0,0,1
                4,1,0,0,0
                """);
    }

    @Test
    void realLevelsKeepTheirNames() {
        Csv rows = Csv.parse("c,n\nother,1\nnull,2\n,3\n");

        assertThat(Encoding.of("c", Encoder.oneHot(5))
                        .fit(rows)
                        .trainingRows()
                        .schema()
                        .names())
                .containsExactly("c[null]", "c[other]", "c[null_]", "c[other_]", "n");
    }

    @EveryMode
    void frequencyAndTargetMeanFollowTheirDefinitions(Mode mode) {
        double prior = 3.0 / 8;

        assertThat(doubles(mode.csv(FRESH).then(fit(mode, "c", Encoder.frequency())), "c"))
                .containsExactly(4.0 / 8, 0, 1.0 / 8, 2.0 / 8);
        assertThat(doubles(mode.csv(FRESH).then(fit(mode, "c", Encoder.targetMean(2))), "c"))
                .containsExactly((2 + 2 * prior) / 6, prior, 2 * prior / 3, (1 + 2 * prior) / 4);
    }

    @EveryMode
    void weightOfEvidenceWithoutSmoothingIsTheLogRatioOfShares(Mode mode) {
        assertThat(doubles(mode.csv("c\nb\nz\n").then(fit(mode, "c", Encoder.weightOfEvidence(0))), "c"))
                .containsExactly(new double[] {Math.log((2.0 / 3) / (2.0 / 5)), 0}, within(1e-14));
    }

    @EveryMode
    void numbersAreFilledAndScaledByTheTrainingRows(Mode mode) {
        Pipeline fresh = mode.csv("id,x\n1,\n2,NaN\n3,10\n");

        assertRows(fresh.then(fit(mode, "x", Encoder.imputeMean())), "id,x\n1,4.0\n2,4.0\n3,10.0\n");
        assertThat(doubles(fresh.then(fit(mode, "x", Encoder.standardize())), "x"))
                .containsExactly(new double[] {Double.NaN, Double.NaN, 6 / Math.sqrt(38.0 / 5)}, within(1e-14));
    }

    @EveryMode
    void medianAndModeSkipWhatIsMissing(Mode mode) {
        Pipeline rows = mode.csv("x,n,c\n1,7,\nNaN,,\nNaN,3,\nNaN,7,b\n2,3,a\n90,,b\n");
        Encoding encoding = Encoding.of("x", Encoder.imputeMedian())
                .and("n", Encoder.imputeMode())
                .and("c", Encoder.imputeMode());

        assertRows(encoding.fit(rows).trainingRows(), "x,n,c\n1.0,7,b\n2.0,3,b\n2.0,3,b\n2.0,7,b\n2.0,3,a\n90.0,3,b\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 x      | 2 1 3       | 1 0 -1
            1 2        | x 2 1       | -1 1 0
            1.0 2.5    | 1 2         | 0 -1
            1 2        | 2.0 1.5     | 1 -1
            1.50 x     | 1.5 2       | 0 -1
            01 1 x     | 1           | 1
            TRUE maybe | true false  | 0 -1
            10 9       | 9 10        | 0 1
            """)
    void levelsMatchByValueWhenAFileGivesAnotherType(String training, String fresh, String labels) {
        Encoders encoders =
                Encoding.of("c", Encoder.label()).fit(column(training)).encoders();

        assertRows(column(fresh).then(encoders), "c\n" + labels.replace(' ', '\n') + "\n");
    }

    private static Pipeline column(String values) {
        return Pipeline.from(Csv.parse("c\n" + values.replace(' ', '\n') + "\n"));
    }

    @EveryMode
    void newRowsWithNoValuesGiveTheSameColumns(Mode mode) {
        Encoding.Fit fit = Encoding.of("x", Encoder.imputeMean())
                .and("y", Encoder.imputeMode())
                .and("c", Encoder.oneHot(1))
                .fit(mode.csv(TRAINING));

        Pipeline encoded = mode.csv("c,x,y\nb,,\n").then(fit.encoders());

        assertThat(encoded.schema()).isEqualTo(fit.trainingRows().schema());
        assertRows(encoded, "c[b],c[other],x,y\n1,0,4.0,0\n");
    }

    @EveryMode
    void withAFoldForEachRowTheMeanLeavesOutJustThatRow(Mode mode) {
        Encoding encoding = Encoding.of("c", Encoder.targetMean(1)).target("y").folds(4);

        Pipeline encoded = encoding.fit(mode.csv("c,y\na,3\na,6\nb,12\na,0\n")).trainingRows();

        assertThat(doubles(encoded, "c")).containsExactly((6 + 6) / 3.0, (3 + 5) / 3.0, 3, (9 + 7) / 3.0);
    }

    @EveryMode
    void aRowsOwnTargetNeverReachesItsValue(Mode mode) {
        Random random = new Random(3);
        long[] levels = random.longs(23, 0, 3).toArray();
        long[] targets = random.longs(23, 0, 2).toArray();
        for (Encoder encoder : new Encoder[] {Encoder.targetMean(), Encoder.weightOfEvidence()}) {
            double[] before = outOfFold(mode, encoder, levels, targets);
            for (int row = 0; row < targets.length; row += 11) {
                long[] flipped = targets.clone();
                flipped[row] ^= 1;
                double[] after = outOfFold(mode, encoder, levels, flipped);

                assertThat(after[row]).isEqualTo(before[row]);
                assertThat(after).isNotEqualTo(before);
            }
        }
    }

    private static double[] outOfFold(Mode mode, Encoder encoder, long[] levels, long[] targets) {
        DataFrame rows = DataFrame.builder().add("c", levels).add("y", targets).build();
        return doubles(
                Encoding.of("c", encoder).target("y").fit(mode.from(rows)).trainingRows(), "c");
    }

    @Test
    void foldsAreEvenAndSpreadEveryPeriod() {
        int[] folds = new Folds(5).of(0, 5000);

        for (int fold = 0; fold < 5; fold++) {
            int wanted = fold;
            assertThat(Arrays.stream(folds).filter(found -> found == wanted)).hasSize(1000);
            assertThat(IntStream.range(0, 1000).filter(round -> folds[5 * round] == wanted))
                    .hasSizeBetween(150, 250);
        }
        assertThat(new Folds(5).of(1234, 77)).isEqualTo(Arrays.copyOfRange(folds, 1234, 1311));
    }

    @EveryMode
    void encodersKeepTheContract(Mode mode) {
        DataFrame rows = Csv.parse(TRAINING).memCopy();
        Encoding encoding = Encoding.of("c", Encoder.targetMean())
                .and("x", Encoder.standardize())
                .and("y", Encoder.oneHot())
                .target("y");
        Encoders encoders = encoding.fit(rows).encoders();

        Contract.checkStep(mode, rows, input -> input.segment("c").then(encoders));
        Contract.checkStep(mode, rows, input -> encoding.fit(input).trainingRows());
    }

    @Test
    void tooManyLevelsAreRefused() {
        Pipeline ids = Pipeline.from(DataFrame.builder()
                        .add("id", LongStream.range(0, 50_000).toArray())
                        .build())
                .with(Settings.defaults().withMemory(8 << 20));

        assertThatThrownBy(() -> Encoding.of("id", Encoder.frequency()).fit(ids))
                .hasMessageContainingAll("\"id\" has too many levels", "2 MiB");
        assertThatThrownBy(() -> Encoding.of("id", Encoder.oneHot()).fit(ids.head(1001)))
                .hasMessageContaining("one-hot:50");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c | weight-of-evidence | x    | row 2, column "x": it is 2.0, but a target must be 0 or 1
            c | weight-of-evidence | zero | needs both 0 and 1
            c | target-mean        | c    | A target needs numbers
            x | target-mean        | x    | cannot learn from itself
            c | target-mean        | none | "none" has no values
            c | target-mean        | huge | must be finite
            c | standardize        | x    | standardize needs numbers
            huge | impute          | x    | infinite or too large
            none | impute:mode     | x    | "none" has no values
            c | impute:meadian     | x    | Did you mean "median"?
            c | one-hot:0          | x    | from 1 to 10000
            c | target-mean:-1     | x    | from 0 up
            c | label:3            | x    | takes nothing
            """)
    void whatCannotBeFittedSaysWhy(String column, String encoder, String target, String message) {
        Csv rows = Csv.parse("c,x,zero,none,huge\na,1,0,,1\nb,2,0,,inf\n");

        assertThatThrownBy(() -> Encoding.of(column, Encoder.parse(encoder))
                        .target(target)
                        .fit(rows))
                .hasMessageContaining(message);
    }
}
