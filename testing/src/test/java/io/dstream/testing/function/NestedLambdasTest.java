package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class NestedLambdasTest {
    /** Returns the sum, over every choice of so many elements of {@code xs}, of the sum of those. */
    private static String nested(int depth) {
        String sum = IntStream.range(0, depth).mapToObj(level -> "x" + level).collect(Collectors.joining(" + "));
        for (int level = depth - 1; level >= 0; level--) {
            sum = "list_sum(list_map(xs, x" + level + " -> " + sum + "))";
        }
        return sum;
    }

    private static Pipeline listsOfOnes(int... lengths) {
        String rows = IntStream.of(lengths)
                .mapToObj(length -> "\"[1" + ",1".repeat(length - 1) + "]\"\n")
                .collect(Collectors.joining());
        return Pipeline.from(Csv.parse("xs\n" + rows)).convert("xs", Type.listOf(Type.INT64));
    }

    @Test
    void belowTheLimitEveryCombinationCounts() {
        assertRows(listsOfOnes(1, 2).mutate("r = " + nested(12)).select("r"), "r\n12\n" + 12 * 4096 + "\n");
        assertRows(listsOfOnes(50).mutate("r = " + nested(3)).select("r"), "r\n" + 3 * 50 * 50 * 50 + "\n");
    }

    @Test
    void aLambdaThatIgnoresTheElementsAroundItIsComputedOnce() {
        String total = "0";
        for (int level = 0; level < 12; level++) {
            total = "list_max(list_map(xs, x -> " + total + " + list_sum(xs * x)))";
        }

        assertRows(listsOfOnes(500, 3, 400).mutate("r = " + total).select("r"), "r\n6000\n36\n4800\n");
    }

    @Test
    void aGuardInsideALambdaStillKeepsOutARowThatWouldFail() {
        String narrowed = "list_sum(list_map(xs, y -> cast(y * length(xs) as int8)))";
        String guarded =
                "list_max(list_map(xs, x -> case when list_sum(xs * x) < 128 then " + narrowed + " else 0 end))";

        assertRows(listsOfOnes(3, 500, 100).mutate("r = " + guarded).select("r"), "r\n9\n0\n10000\n");
    }

    @Test
    void pastItTheRowIsRefused() {
        assertThatThrownBy(listsOfOnes(1, 2).mutate("r = " + nested(30))::memCopy)
                .hasMessageContainingAll("row 2", "20 nested lambdas", "1,000,000 combinations");
        assertThatThrownBy(listsOfOnes(500).mutate("r = " + nested(3))::memCopy)
                .hasMessageContaining("100,000,000 combinations");
        assertThatThrownBy(listsOfOnes(100_001).mutate("r = " + nested(2))::memCopy)
                .hasMessageContaining("10,000,000,000 combinations");
    }

    @Test
    void aRowThatAGuardKeepsOutNeitherFailsNorTakesTime() {
        Pipeline guarded =
                listsOfOnes(1, 2, 1).mutate("r = case when length(xs) = 1 then " + nested(32) + " else 0 end");

        assertRows(guarded.select("r"), "r\n32\n0\n32\n");
    }
}
