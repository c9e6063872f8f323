package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SampleTest {
    private static DataFrame numbers(int count) {
        return DataFrame.builder()
                .add("n", LongStream.range(0, count).toArray())
                .build();
    }

    private static long[] drawn(Pipeline table, Sample sample) {
        return table.sample(sample).getCol("n").asLongs().toArray();
    }

    @EveryMode
    void aSeedGivesTheSameRowsInEveryModeAndInTheirOrder(Mode mode) {
        for (Sample sample : List.of(
                Sample.rows(9), Sample.fraction(0.1).seed(3), Sample.rows(9).weight("n"))) {
            long[] rows = drawn(mode.from(numbers(90)), sample);

            assertThat(rows)
                    .hasSize(9)
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .isEqualTo(drawn(Pipeline.from(numbers(90)), sample));
            assertThat(drawn(mode.from(numbers(90)), sample.seed(4))).isNotEqualTo(rows);
        }
        assertSameRows(mode.from(numbers(5)).sample(Sample.rows(6)), numbers(5));
    }

    @EveryMode
    void eachGroupGivesItsShare(Mode mode) {
        Pipeline table = mode.from(numbers(50))
                .mutate("g = case when n = 7 then null when n % 5 = 0 then 'few' else 'many' end");

        assertRows(
                table.sample(Sample.fraction(0.2).by("g"))
                        .aggregate(List.of("g"), "c = count()")
                        .sort("g"),
                "g,c\nfew,2\nmany,8\n,1\n");
        assertRows(
                table.sample(Sample.rows(3).by("g"))
                        .aggregate(List.of("g"), "c = count()")
                        .sort("g"),
                "g,c\nfew,3\nmany,3\n,1\n");
    }

    @Test
    void aFractionOfManyRowsIsExactAndEven() {
        long[] rows = drawn(Pipeline.from(numbers(200_000)), Sample.fraction(0.05));

        assertThat(rows).hasSize(10_000);
        // Five standard errors of the mean.
        assertThat(Arrays.stream(rows).average().orElseThrow()).isCloseTo(100_000, within(2_900.0));
    }

    @Test
    void chancesFollowTheWeights() {
        Pipeline winners = Pipeline.from(numbers(40_000))
                .mutate("g = n // 4", "w = n % 4")
                .sample(Sample.rows(1).by("g").weight("w"));
        long[] wins = winners.aggregate(List.of("w"), "c = count()")
                .sort("w")
                .getCol("c")
                .asLongs()
                .toArray();

        assertThat(wins).hasSize(3);
        for (int weight = 1; weight <= 3; weight++) {
            assertThat(wins[weight - 1]).isCloseTo(10_000L * weight / 6, within(250L));
        }
        assertThatThrownBy(() -> Pipeline.from(numbers(3))
                        .mutate("w = 1 - n")
                        .sample(Sample.rows(1).weight("w"))
                        .memCopy())
                .hasMessageContaining("row 3")
                .hasMessageContaining("-1.0");
    }

    @EveryMode
    void splitPutsTheValueItselfInTheTestRows(Mode mode) {
        Pipeline table = mode.csv("t,x\n2026-05-31T23:59:59,-2\n2026-06-01T00:00:00,NaN\n,-1.5\n");

        assertRows(table.split("t", "2026-06-01").drop("t"), "x,part\n-2.0,train\nNaN,test\n-1.5,\n");
        assertRows(table.split("x", "-1.5").drop("t"), "x,part\n-2.0,train\nNaN,\n-1.5,test\n");
        assertThatThrownBy(() -> table.split("t", "June").schema()).hasMessageContaining("June");
    }

    @EveryMode
    void dropSparseJudgesRowsByTheColumnsThatStay(Mode mode) {
        Pipeline table = mode.csv("a,b,c,d\n1,,1.5,x\n2,,NaN,\n3,7,,y\n4,,2.5,z\n");

        assertRows(table.dropSparse(0.5, 0.4), "a,c,d\n1,1.5,x\n3,,y\n4,2.5,z\n");
        assertThat(mode.notices()).containsExactly("drop-sparse dropped 1 column: b.");
        assertRows(table.dropSparse(1, 0.25).select("a"), "a\n1\n3\n4\n");
    }

    @EveryMode
    void theyKeepTheContract(Mode mode) {
        Contract.checkStep(
                mode,
                numbers(20),
                table -> table.sizeChunk(6)
                        .split("n", "8")
                        .sample(Sample.fraction(0.5).by("part"))
                        .dropSparse(0.5, 0.5));
    }
}
