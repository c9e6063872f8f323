package io.dstream.testing.operator.window;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.window.Over;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What follows each key through rows that take turns, where SQL has no counterpart. */
class ByKeyTest {
    @EveryMode
    void aSessionEndsAtAPauseLongerThanTheGap(Mode mode) {
        Pipeline log = mode.csv("""
                user,at
                a,2026-01-01T10:00:00
                b,2026-01-01T10:01:00
                a,2026-01-01T10:30:00
                b,
                b,2026-01-01T10:31:01
                a,2026-01-01T12:00:00
                """);

        assertThat(log.window(Over.group().by("user"), "s = session(at, '30m')").getCol("s"))
                .hasToString("int64[1, 1, 1, null, 2, 2]");
        assertThatThrownBy(
                        () -> log.sort("user").window("s = session(at, '30m')").memCopy())
                .hasMessageContaining("time runs backward");
    }

    @EveryMode
    void anExponentialMeanSkipsNullsWhateverTheFrame(Mode mode) {
        Pipeline means = mode.csv("k,v\na,4\nb,\na,\nb,16\na,8\na,1\n")
                .window(Over.rows(2).by("k"), "e = ewm_mean(v, 0.25)");

        assertThat(means.getCol("e")).hasToString("float64[4.0, null, null, 16.0, 5.0, 4.0]");
    }

    @EveryMode
    void differencesByKeyAreThoseOfSortedSegments(Mode mode) {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("n,k,v\n");
        for (int row = 0; row < 60; row++) {
            csv.append(row + "," + random.nextInt(4) + "," + (random.nextInt(9) == 0 ? "" : random.nextInt(99)) + "\n");
        }
        Pipeline rows = mode.csv(csv.toString())
                .mutate(
                        "u = cast(v as uint64)",
                        "f = v / 7",
                        "narrow = cast(v as decimal(9,2))",
                        "edge = cast(v as decimal(18,2))",
                        "wide = cast(v as decimal(38,20))",
                        "d = cast('2026-01-01' as date) + v");
        Map<String, Integer> orders = Map.of("v", 3, "u", 2, "f", 3, "narrow", 1, "edge", 2, "wide", 3, "d", 2);

        assertSameRows(
                rows.diffChunk(List.of("k"), orders),
                rows.sort("k").segment("k").diffChunk(orders).sort("n"),
                EqualOptions.defaults().withStrictTypes(true));
    }

    @EveryMode
    void aDifferenceThatOverflowsNamesItsRow(Mode mode) {
        Pipeline rows = mode.csv("k,v\na,-9000000000000000000\nb,9000000000000000000\na,9000000000000000000\n");

        assertThatThrownBy(() -> rows.diffChunk(List.of("k"), Map.of("v", 1)).memCopy())
                .hasMessageContainingAll("ow 3", "v_d1", "overflows int64");
    }

    @EveryMode
    void segmentsBoundHeadsAndSubtotalsAndOutlastDistinct(Mode mode) {
        Pipeline rows = mode.csv("s,k,v\n1,a,1\n1,a,2\n1,b,3\n2,a,4\n2,c,5\n").segment("s");

        assertRows(rows.head(List.of("k"), 1, 0).aggregate("v = sum(v)"), "s,v\n1,4\n2,9\n");
        assertRows(rows.distinctLast("k").aggregate("v = sum(v)"), "s,v\n1,3\n2,9\n");
        assertRows(
                rows.rollup(List.of("k"), "v = sum(v)"),
                "s,k,grouping,v\n1,a,0,3\n1,b,0,3\n2,a,0,4\n2,c,0,5\n1,,1,6\n2,,1,9\n");
    }

    @EveryMode
    void noRowsStillHaveATotal(Mode mode) {
        assertRows(mode.csv("k\n1\n").filter("k > 1").rollup(List.of("k"), "n = count()"), "k,grouping,n\n,1,0\n");
    }

    @Test
    void badArgumentsAreRefusedBeforeAnyRow() {
        Pipeline rows = Mode.all().get(0).csv("k,v\na,1\n");

        Map.of(
                        "ntile(v)", "whole number from 1",
                        "ntile(0)", "whole number from 1",
                        "ewm_mean(v, 0)", "above 0",
                        "ewm_mean(k, 0.5)", "needs a number",
                        "session(v, v)", "fixed number",
                        "session(v, '5m')", "without a unit",
                        "lag(v, 1, 0, 0)", "too many")
                .forEach((call, why) ->
                        assertThatThrownBy(rows.window("x = " + call)::schema).hasMessageContaining(why));
        assertThatThrownBy(() -> Over.expanding().center()).hasMessageContaining("Over.rows()");
        assertThatThrownBy(rows.window(Over.rows(3).center().minRows(1), "x = arg_max(k, v)")::schema)
                .hasMessageContaining("centered");
    }

    @Test
    void callsMayBeNestedDeeply() {
        Pipeline rows = Pipeline.from(Csv.parse("v\n1\n2\n3\n"));
        String shifts = "lag(lead(".repeat(20) + "v" + "))".repeat(20);
        String maxima = "max(".repeat(40) + "v" + ")".repeat(40);

        assertThat(rows.window("w = " + shifts).getCol("w")).hasToString("int64[null, 2, 3]");
        assertThat(rows.window(Over.group().excludeCurrent(), "w = " + maxima).getCol("w"))
                .hasToString("int64[3, 3, 3]");
    }

    @EveryMode
    void aColumnWithNoValuesStillServesAsNumbersOnceShifted(Mode mode) {
        Pipeline shifted =
                mode.csv("k,v\na,\na,\nb,\n").window(Over.group().by("k"), "p = lag(v, 1, 0)", "d = lead(v) - 1");

        assertRows(shifted, "k,v,p,d\na,,0,\na,,,\nb,,0,\n");
    }
}
