package io.dstream.testing.operator.window;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.DstreamException;
import io.dstream.LongColumn;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WindowTest {
    private static final String TIMED = """
            g,t,v
            a,2026-01-01T10:00:00,1
            b,2026-01-01T09:00:00,10
            a,2026-01-01T10:30:00,2
            a,2026-01-01T10:30:00,4
            a,2026-01-01T11:00:00,8
            """;

    @EveryMode
    void aSpanEndsAtThisRowAndIsOpenAtItsFarEnd(Mode mode) {
        Over hour = Over.span("t", Duration.ofHours(1)).by("g");

        assertRows(mode.csv(TIMED).window(hour, "s = sum(v)").select("s"), "s\n1\n10\n3\n7\n14\n");
        assertRows(mode.csv(TIMED).window(hour.excludeCurrent(), "n = count()").select("n"), "n\n0\n0\n1\n1\n2\n");
    }

    @EveryMode
    void spansCountWholeDaysOfDatesAndForgiveTheRoundingOfFloats(Mode mode) {
        Pipeline table = mode.csv("d,x\n2026-01-01,0.2\n2026-01-02,0.3\n2026-01-03,0.4\n");

        assertRows(table.window(Over.span("d", "1d"), "n = count()").select("n"), "n\n1\n1\n1\n");
        assertRows(table.window(Over.span("d", "25h"), "n = count()").select("n"), "n\n1\n2\n2\n");
        assertRows(table.window(Over.span("x", "0.1"), "n = count()").select("n"), "n\n1\n1\n1\n");
    }

    @EveryMode
    void columnsAreComputedInTurnAndCallsNest(Mode mode) {
        Pipeline result = mode.csv("v\n1\n3\n8\n")
                .window(
                        "step = v - lag(v)",
                        "usual = mean(step)",
                        "same = mean(v - lag(v))",
                        "v = lead(v)",
                        "top = min(V)");

        assertRows(result, "v,step,usual,same,top\n3,,3.5,3.5,3\n8,2,3.5,3.5,3\n,5,3.5,3.5,3\n");
    }

    @EveryMode
    void segmentsBoundWindowsAndSurviveThem(Mode mode) {
        Pipeline result = mode.csv("k,g,v\na,x,1\na,y,2\na,x,3\nb,x,4\na,x,5\n")
                .segment("k")
                .window(Over.group().by("g"), "s = sum(v)");

        assertRows(result.aggregate("all = list(s)"), "k,all\na,\"[4,2,4]\"\nb,[4]\na,[5]\n");
    }

    @EveryMode
    void listsAreMovedAndCountedLikeAnyValue(Mode mode) {
        Pipeline lists = mode.csv("g,v\na,1\na,2\nb,3\n").window(Over.group().by("g"), "l = list(v)");

        Pipeline result = lists.window(
                        Over.rows(2), "f = first(l)", "n = count_distinct(l)", "a = lead(l, 2)", "b = lag(l, 2)")
                .fillNA(Fill.forward(), "a");

        assertRows(result.select("f,n,a,b"), "f,n,a,b\n,,[3],\n\"[1,2]\",1,[3],\n\"[1,2]\",2,[3],\"[1,2]\"\n");
    }

    @Test
    void anExpandingWindowEndsOnWhatAggregateGivesForEveryType() {
        List<String> calls =
                List.of("sum(x)", "mean(x)", "var(x)", "sd(x)", "median(x)", "quantile(x, 3 / 4)", "corr(x, n)");
        int compared = 0;
        List<Typed> types = new ArrayList<>(Typed.all());
        types.add(new Typed(Type.decimal(9, 2), 0, new BigDecimal("-0.01"), new BigDecimal("9999999.99")));
        types.add(new Typed(
                Type.decimal(30, 4),
                0,
                new BigDecimal("-1e25"),
                new BigDecimal("-1e25").add(new BigDecimal("0.0003"))));
        types.add(new Typed(Type.decimal(38, 0), 0, new BigDecimal("9e37"), new BigDecimal("-7e37")));
        types.add(new Typed(Typed.NANO_DURATION, 0, Duration.ofNanos(7), Duration.ofNanos(123_456_789_012_345_678L)));
        for (Typed typed : types) {
            Object[] values = {typed.middle(), null, typed.high(), typed.middle(), typed.middle()};
            Pipeline table = Pipeline.from(DataFrame.builder()
                    .add("x", typed.type(), values)
                    .add("n", new long[] {1, 2, 3, 5, 8})
                    .build());
            for (String call : calls) {
                Pipeline expanding =
                        table.window(Over.expanding(), "r = " + call).select("r");
                DataFrame expected;
                try {
                    expected = table.aggregate("r = " + call).memCopy();
                } catch (DstreamException refused) {
                    assertThatThrownBy(expanding::memCopy)
                            .as("%s of %s", call, typed.type())
                            .isInstanceOf(refused.getClass());
                    continue;
                }
                assertSameValue(expanding.tail(1).getCol("r"), expected.column("r"), call + " of " + typed.type());
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(100);
    }

    private static void assertSameValue(Column actual, Column expected, String what) {
        assertThat(actual.type()).as(what).isEqualTo(expected.type());
        if (actual instanceof DoubleColumn floats && Double.isFinite(floats.get(0))) {
            assertThat(floats.get(0) - expected.asDoubles().get(0))
                    .as(what)
                    .isBetween(-1e-12 * Math.abs(floats.get(0)), 1e-12 * Math.abs(floats.get(0)));
        } else if (what.startsWith("sd") && actual instanceof LongColumn ticks) {
            assertThat(ticks.get(0) / (double) expected.asLongs().get(0))
                    .as(what)
                    .isBetween(1 - 1e-12, 1 + 1e-12);
        } else {
            assertThat(actual.getObject(0)).as(what).isEqualTo(expected.getObject(0));
        }
    }

    @EveryMode
    void aSpikeLeavesNoTrace(Mode mode) {
        Pipeline result = mode.csv("v,w\n1e300,1\nNaN,2\nInf,3\n0.5,4\n1.5,2\n2.5,0\n")
                .window(Over.rows(3), "s = sum(v)", "d = sd(v)", "c = corr(v, w)");

        assertRows(result.tail(1).select("s,d,c"), "s,d,c\n4.5,1.0,-1.0\n");
    }

    @EveryMode
    void decimalsAddUpExactly(Mode mode) {
        Pipeline table = mode.from(
                Csv.parse("v\n0.1\n1000000000000000000000.05\n0.2\n-0.3\n").type("v", Type.decimal(30, 2)));

        assertRows(
                table.window(Over.rows(2), "s = sum(v)").tail(2).select("s"), "s\n1000000000000000000000.25\n-0.10\n");
        assertRows(
                table.window(Over.group().excludeCurrent(), "s = sum(v)", "m = mean(v)")
                        .filter("v > 1")
                        .drop("v"),
                "s,m\n0.00,0.0\n");
    }

    @Test
    void floatsAreTheSameToTheLastBitInEveryMode() {
        DataFrame table = DataFrame.builder()
                .add("v", new Random(1).doubles(200).map(Math::log).toArray())
                .build();

        assertThat(Mode.all().stream()
                        .map(mode -> mode.from(table)
                                .window(Over.rows(11), "s = mean(v)", "d = var(v)", "c = corr(v, v * v)"))
                        .map(RandomTables::contents)
                        .distinct())
                .hasSize(1);
    }

    @EveryMode
    void aBadRowIsNamedByItsPlaceInTheInput(Mode mode) {
        Pipeline table = mode.csv("g,t,v\nb,5,9223372036854775807\na,1,1\na,2,1\nb,4,1\n");

        assertThatThrownBy(table.window(Over.span("t", "3").by("g"), "n = count()")::memCopy)
                .hasMessageContainingAll("row 4", "\"t\"", "time runs backward, to 4");
        assertThatThrownBy(table.fillNA(Fill.backward().on("t").by("g"), "v")::memCopy)
                .hasMessageContaining("row 4");
        assertThatThrownBy(table.window(Over.rows(2).by("g"), "s = sum(v)")::memCopy)
                .hasMessageContainingAll("row 4", "overflows");
        assertThatThrownBy(table.window(Over.group().by("g"), "s = sum(v)")::memCopy)
                .hasMessageContainingAll("row 1,", "overflows");
        assertThatThrownBy(table.mutate("w = cast(t * 30 as int8)")
                        .window(Over.group().by("g"), "s = max(w)")::memCopy)
                .hasMessageContainingAll("row 1,", "150");
        assertRows(table.window(Over.span("t", "3"), "n = count()").select("n").head(1), "n\n1\n");
    }

    @Test
    void whatCannotBeDoneIsRefusedBeforeAnyRow() {
        Pipeline table = Pipeline.from(Csv.parse(TIMED));

        Map.of(
                        table.window(Over.rows(2), "l = list(v)"), "not in a moving",
                        table.window(Over.group().excludeCurrent(), "m = median(v)"),
                                "cannot leave the current row out",
                        table.window("l = lag(v, -1)"), "whole number from 0 up",
                        table.window("l = list_map(list(v), v -> lag(v))"), "the element of a list",
                        table.window(Over.rows(2), "s = sum(g)"), "sum needs a number",
                        table.window(Over.span("t", "5"), "s = sum(v)"), "must be a duration",
                        table.window(Over.span("g", "5"), "s = sum(v)"), "need times or numbers",
                        table.fillNA(Fill.linear(), "g"), "needs integers, floats or times",
                        table.fillNA(Fill.value("x"), "v"), "which is not an int64",
                        table.asofJoin(table.mutate("g = v"), AsOf.on("t").by("g")), "cannot match")
                .forEach((pipeline, reason) ->
                        assertThatThrownBy(pipeline::schema).hasMessageContaining(reason));
    }

    @Test
    void onlyAFrameMustFitInMemory() {
        DataFrame rows = DataFrame.builder()
                .add("v", LongStream.range(0, 200_000).toArray())
                .build()
                .chunkSize(1000);
        Pipeline table = Pipeline.from(rows).with(Settings.defaults().withMemory(1 << 20));

        Pipeline far = table.window("back = lag(v, 150000)", "ahead = lead(v, 150000)", "dev = v - max(v)")
                .window(Over.expanding(), "low = min(v)", "kinds = count_distinct(v % 7)", "total = sum(v)");

        assertRows(
                far.aggregate(
                        "a = max(back)",
                        "b = min(ahead)",
                        "c = min(dev)",
                        "d = max(low)",
                        "e = last(kinds)",
                        "f = last(total)"),
                "a,b,c,d,e,f\n49999,150000,-199999,0,7,19999900000\n");
        assertThatThrownBy(table.window(Over.rows(100_000), "m = sum(v)").count()::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("One frame of window");
    }

    @EveryMode
    void aValueIsReadAsTheTypeOfEachColumn(Mode mode) {
        Pipeline table = mode.csv("i,x,s,d\n1,NaN,a,\n,,,2026-01-01\n");

        assertRows(table.fillNA(Fill.value(0), "i,x,s").drop("d"), "i,x,s\n1,0.0,a\n0,0.0,0\n");
        assertRows(table.fillNA(Fill.value(0.5), "i").select("i"), "i\n1.0\n0.5\n");
        assertRows(table.fillNA(Fill.value(LocalDate.of(2000, 1, 2)), "d").select("d"), "d\n2000-01-02\n2026-01-01\n");
    }

    @EveryMode
    void aLineGoesThroughIntegersAndTimesButRoundsNoId(Mode mode) {
        Pipeline table = mode.csv("i,t,k\n1,2026-01-01T10:00:00,a\n,,b\n2,2026-01-01T10:00:01,c\n");

        assertRows(table.fillNA(Fill.linear(), "i,t").filter("k = 'b'").drop("k"), "i,t\n1.5,2026-01-01T10:00:00.5\n");
        assertThatThrownBy(mode.csv("i\n9007199254740993\n").fillNA(Fill.linear(), "i")::memCopy)
                .hasMessageContaining("9007199254740993");
    }

    @EveryMode
    void asOfMatchesKeysAndTimesOfOtherTypesByValue(Mode mode) {
        Pipeline left = mode.from(Csv.parse("k,day,v\n3,2026-01-02,l\n").type("k", Type.INT32));
        Pipeline right = mode.csv(
                "k,at,v\n3,2026-01-01T23:00:00,x\n4294967299,2026-01-01T23:30:00,y\n3,2026-01-02T00:00:01,z\n");
        AsOf match = AsOf.on("day").rightOn("at").by("k");

        assertRows(
                left.asofJoin(right, match.within("1h").matchedColumn("m")),
                "k,day,v,v_right,m\n3,2026-01-02,l,x,2026-01-01T23:00:00\n");
        assertRows(left.asofJoin(right, match.within("59m")), "k,day,v,v_right\n3,2026-01-02,l,\n");
        assertRows(left.asofJoin(mode.csv("k,at,v\n"), match.within("1h")), "k,day,v,v_right\n3,2026-01-02,l,\n");
    }

    @EveryMode
    void asOfKeepsSegmentsAndMatchesNoNaN(Mode mode) {
        Pipeline left = mode.csv("s,t\na,3\na,NaN\nb,1\na,9\n").segment("s");

        Pipeline result = left.asofJoin(
                mode.csv("t,p\nNaN,1\n4.5,2\n").segment("p"), AsOf.on("t").forward());

        assertRows(result.aggregate("p = list(p)"), "s,p\na,\"[2,null]\"\nb,[2]\na,[null]\n");
    }

    @EveryMode
    void keepTheContract(Mode mode) {
        DataFrame table = Csv.parse("s,g,t,v\n1,a,1,\n1,b,2,2.5\n1,a,3,1\n2,a,4,\n2,a,5,3\n")
                .memCopy();

        Contract.checkStep(
                mode, table, rows -> rows.segment("s").window("m = v - median(v)", "a = lead(g)", "r = rank(v)"));
        Contract.checkStep(mode, table, rows -> rows.window(Over.span("t", "3").by("g"), "m = max(v)", "b = lag(g)"));
        Contract.checkStep(mode, table, rows -> rows.fillNA(Fill.linear(), "v"));
        Contract.checkStep(
                mode,
                table,
                rows -> rows.asofJoin(
                        mode.from(table).select("g,t,v"), AsOf.on("t").by("g").strict()));
    }
}
