package io.dstream.transforms;

import static io.dstream.expr.Expr.col;
import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.exec.Driver;
import io.dstream.transforms.step.Stage;
import java.lang.management.ManagementFactory;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FilterAndMutateTest {
    private static final DataFrame TRIPS = DataFrame.builder()
            .add("trip", new long[] {1, 1, 2, 1})
            .add("gear", Type.INT64, 3, null, 0, 5)
            .add("note", new String[] {"12", "none", "7", null})
            .build();

    @Test
    void filterKeepsTrueAndDropsNull() {
        assertThat(rows(TRIPS, rows -> rows.filter(col("gear").gt(0)).select("note")))
                .containsExactly("note", "12", "null");
        assertThat(rows(TRIPS, rows -> rows.filter("null").count())).containsExactly("rows", "0");
        assertThat(rows(TRIPS, rows -> rows.filter("1 < 2").count())).containsExactly("rows", "4");
    }

    @Test
    void filterNeedsABool() {
        assertThat(failure(TRIPS, rows -> rows.filter("gear")))
                .isInstanceOf(TypeException.class)
                .hasMessageContaining("filter needs a bool");
    }

    @Test
    void filterAndMutateKeepTheSegments() {
        assertThat(rows(
                        TRIPS,
                        rows -> rows.segment("trip")
                                .filter("trip = 1")
                                .mutate("trip = 0")
                                .aggregate("n = count()")))
                .containsExactly("trip,n", "0,2", "0,1");
    }

    @Test
    void guardProtectsACastWhetherItIsFalseOrNull() {
        for (String guard : new String[] {"note != 'none'", "gear >= 0", "try_cast(note as int8) > 0"}) {
            assertThat(rows(TRIPS, rows -> rows.filter(guard + " and cast(note as int64) > 10")))
                    .containsExactly("trip,gear,note", "1,3,12");
        }
        assertThat(failure(TRIPS, rows -> rows.filter("cast(note as int64) > 10 and note != 'none'")))
                .hasMessageContainingAll("row 2, filter", "\"none\" is not an int64");
    }

    @Test
    void laterAssignmentsSeeEarlierOnesAndOldNamesKeepTheirPlace() {
        assertThat(rows(TRIPS, rows -> rows.mutate("next = gear + 1", "gear = next * 2", "next = 'x'")))
                .containsExactly("trip,gear,note,next", "1,8,12,x", "1,null,none,x", "2,2,7,x", "1,12,null,x");
        assertThat(rows(
                        TRIPS,
                        rows -> rows.mutate("a = gear + 1", "gear = a + trip").select("gear")))
                .containsExactly("gear", "5", "null", "3", "7");
    }

    @Test
    void badRowFailsEvenIfItsColumnIsDroppedButNotBeyondAHead() {
        assertThat(failure(TRIPS, rows -> rows.mutate("n = cast(note as int8)").count()))
                .hasMessageStartingWith("row 2, column \"n\"");
        assertThat(rows(
                        TRIPS,
                        rows -> rows.mutate("n = cast(note as int8)").head(1).select("n")))
                .containsExactly("n", "12");
    }

    @Test
    void typeFaultShowsWhyAColumnHasItsType() {
        Schema schema = Schema.of(new Field("n", Type.INT64), new Field("v", Type.STRING, "Line 9 has a dash."));
        Pipeline input = Pipeline.from(TRIPS).then(ignored -> Stage.of(schema, rows -> rows));

        for (Pipeline faulty : new Pipeline[] {
            input.filter("n < v"),
            input.mutate("w = v").mutate("y = 1 + n + w"),
            input.aggregate("y = sum(v)"),
            input.aggregate("y = max(v) - 1")
        }) {
            assertThatThrownBy(faulty::explain)
                    .isInstanceOf(TypeException.class)
                    .hasMessageEndingWith("a dash.");
        }
    }

    @Test
    void longExpressionsDoNotOverflowTheStack() {
        DataFrame input = frameOf(Type.INT64, 1, 9999, -1);

        assertThat(rows(input, rows -> rows.mutate("x = " + join(" + ", item -> "x * 1"))))
                .containsExactly("x", "10000", "99990000", "-10000");
        assertThat(rows(input, rows -> rows.filter(join(" or ", item -> "x = " + item))))
                .containsExactly("x", "1", "9999");
        assertThat(rows(input, rows -> rows.filter("x not in (" + join(",", item -> "" + item) + ")")))
                .containsExactly("x", "-1");
        assertThat(rows(input, rows -> rows.mutate("x = least(" + join(",", item -> "x - " + item) + ")")))
                .containsExactly("x", "-9998", "0", "-10000");
        String branches = join(" ", item -> "when x = " + item + " then " + -item);
        assertThat(rows(input, rows -> rows.mutate("x = case " + branches + " end")))
                .containsExactly("x", "-1", "-9999", "null");
    }

    private static String join(String separator, IntFunction<String> item) {
        return IntStream.range(0, 10_000).mapToObj(item).collect(Collectors.joining(separator));
    }

    @Test
    void deepestNestingComputesEachOperandOnce() {
        String nested = "(".repeat(99) + "x" + " between true and true)".repeat(99);

        assertThat(rows(frameOf(Type.BOOL, true, false), rows -> rows.filter(nested)))
                .containsExactly("x", "true");
    }

    @Test
    void longExpressionSharesAFewBuffers() {
        int rows = 10_000;
        Pipeline sum = numbers(rows).mutate("y = x" + " + x * 2".repeat(1000));

        assertThat(bytesAllocatedByAPass(sum, 0)).isLessThan(100L * rows * Long.BYTES);
    }

    @Test
    void nothingIsAllocatedPerRowOrSegment() {
        int rows = 500_000;
        Pipeline steps = numbers(rows)
                .mutate("s = concat('k', x % 7)", "f = round(sqrt(x), 2)", "k = x // 2")
                .filter("x > 0 and (s in ('k1', 'k2') or cast(substr(upper(s), 2) as int8) < 6)")
                .segment("k")
                .aggregate("a = max(s)", "b = sum(x)", "c = coalesce(sd(f), mean(f))", "d = last(s)");

        assertThat(bytesAllocatedByAPass(steps, 1)).isLessThan(4L * rows);
    }

    private static Pipeline numbers(int rows) {
        return Pipeline.from(DataFrame.builder()
                .add("x", LongStream.range(0, rows).toArray())
                .build());
    }

    private static long bytesAllocatedByAPass(Pipeline pipeline, int earlierPasses) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Dstream rows = Driver.scan(pipeline)) {
            long before = 0;
            for (int pass = 0; pass <= earlierPasses; pass++) {
                rows.reset();
                before = threads.getCurrentThreadAllocatedBytes();
                while (rows.next()) {
                    Chunk chunk = rows.chunk();
                    assertThat(chunk.size()).isPositive();
                }
            }
            return threads.getCurrentThreadAllocatedBytes() - before;
        }
    }
}
