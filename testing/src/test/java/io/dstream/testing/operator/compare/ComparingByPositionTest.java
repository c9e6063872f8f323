package io.dstream.testing.operator.compare;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparingByPositionTest {
    private static final EqualOptions EXACT = EqualOptions.defaults();

    /** Returns a row for each letter. */
    private static String table(String letters) {
        return letters.chars()
                .mapToObj(letter -> (char) letter + "," + letter + "\n")
                .collect(Collectors.joining("", "k,n\n", ""));
    }

    private static List<Long> counts(EqualReport report) {
        return List.of(report.changedRows(), report.leftOnlyRows(), report.rightOnlyRows());
    }

    @ParameterizedTest
    @CsvSource({
        "abc, bc, 0, 1, 0",
        "abc, ac, 0, 1, 0",
        "abc, ab, 0, 1, 0",
        "xaaa, aaa, 0, 1, 0",
        "abcdefgh, abgh, 0, 4, 0",
        "abcdefgh, aceg, 0, 4, 0",
        "abcdefghij, bcdXefghij, 0, 1, 1",
        "abcdefgh, abXdefgh, 1, 0, 0",
        "abcdefgh, aXdefgh, 1, 1, 0",
        "abcdefgh, bacdefgh, 2, 0, 0",
        "abaaaaaa, aaaaaaaa, 1, 0, 0",
        "abcd, wxyz, 4, 0, 0"
    })
    void rowsThatOneSideLacksAreNoChangeInTheOthers(String one, String other, long changed, long lost, long added) {
        Source left = Csv.parse(table(one));
        Source right = Csv.parse(table(other));

        assertThat(counts(EqualReport.of(left, right))).containsExactly(changed, lost, added);
        assertThat(counts(EqualReport.of(right, left))).containsExactly(changed, added, lost);
    }

    @EveryMode
    void rowsAreNumberedOnTheLeftUnlessOnlyTheRightHasThem(Mode mode) {
        Source differences =
                Differences.of(mode.csv(table("abcdefghijklmnop")), mode.csv(table("cdefgYhijklmXop")), EXACT);

        assertRows(Pipeline.from(differences).select("row", "change", "column"), """
                row,change,column
                1,left_only,
                2,left_only,
                6,right_only,
                14,changed,k
                14,changed,n
                """);
        Contract.checkSource(differences);
    }

    @EveryMode
    void plantedGapsAreFoundAmongChanges(Mode mode) {
        Random random = new Random(16);
        StringBuilder left = new StringBuilder("id,x,s\n");
        StringBuilder right = new StringBuilder(left);
        long[] planted = new long[3];
        for (int id = 0; id < 1500; ) {
            int fate = id % 50 == 20 ? 1 + random.nextInt(2) : 0;
            for (int rows = fate == 0 ? 1 : 1 + random.nextInt(12); rows > 0; rows--, id++) {
                String row = id + "," + random.nextInt(100) + ",t" + random.nextInt(100);
                boolean isChanged = fate == 0 && random.nextInt(10) == 0;
                left.append(fate == 2 ? "" : row + "\n");
                right.append(fate == 1 ? "" : row + (isChanged ? "!\n" : "\n"));
                planted[fate] += fate > 0 || isChanged ? 1 : 0;
            }
        }

        assertThat(counts(EqualReport.of(mode.csv(left.toString()), mode.csv(right.toString()))))
                .containsExactly(planted[0], planted[1], planted[2]);
    }

    private static Pipeline numbers(int rows) {
        return Pipeline.from(DataFrame.builder()
                        .add("n", LongStream.range(0, rows).toArray())
                        .build())
                .mutate("a = n * 7", "x = n / 4");
    }

    @Test
    void aLongGapIsFoundThoughOneColumnDiffersInEveryRow() {
        Pipeline left = numbers(60_000);
        Pipeline right = left.filter("n <> 9999 and (n < 29500 or n >= 30500)").mutate("x = x + 0.001");

        EqualReport report = EqualReport.of(left, right);

        assertThat(counts(report)).containsExactly(58_999L, 1001L, 0L);
        assertThat(report.changedCells()).containsOnlyKeys("x");
    }

    @Test
    void aRowThatHasMovedIsInAnotherOrder() {
        EqualReport report = EqualReport.of(Csv.parse(table("abcdefghijklm")), Csv.parse(table("bcdefghijklma")));

        assertThat(counts(report)).containsExactly(0L, 1L, 1L);
        assertThat(report.onlyOrderDiffers()).isTrue();
    }

    @Test
    @Timeout(20)
    void tablesThatDifferEverywhereAreNotSearchedAtEveryRow() {
        Pipeline left = numbers(400_000);

        assertThat(counts(EqualReport.of(left, left.mutate("n = -1 - n", "a = -1", "x = -1"))))
                .containsExactly(400_000L, 0L, 0L);
    }
}
