package io.dstream.testing.operator.join;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionJoinTest {
    private static final String BANDS = "lo,hi,band\n10,19,mid\n0,9,low\n5,15,both\n50,60,far\n";
    private static final JoinOn IN_BAND = JoinOn.cross().where("x between lo and hi");

    @EveryMode
    void matchesComeInTheRightTablesOrderWithinTheSegmentsAndAgainAfterAReset(Mode mode) {
        Pipeline joined = mode.csv("g,x\na,15\na,99\nb,5\n")
                .segment("g")
                .join(mode.csv(BANDS), IN_BAND.how(How.FULL))
                .select("x", "band");

        assertRows(joined, "x,band\n15,mid\n15,both\n99,\n5,low\n5,both\n,far\n");
        assertThat(mode.notices()).contains("Of 3 left rows, join repeated 2 with several matches.");
        try (Dstream rows = joined.open()) {
            for (int pass = 0; pass < 2; pass++, rows.reset()) {
                List<Integer> sizes = new ArrayList<>();
                while (rows.next()) {
                    sizes.add(rows.chunk().size());
                }
                assertThat(sizes).containsExactly(3, 2, 1);
            }
        }
    }

    @EveryMode
    void aCrossJoinGivesEveryPairAndNoNotice(Mode mode) {
        assertRows(
                mode.csv("a\n1\n2\n").join(mode.csv("a\nx\ny\n"), JoinOn.cross()), "a,a_right\n1,x\n1,y\n2,x\n2,y\n");
        assertThat(mode.notices()).isEmpty();
    }

    @EveryMode
    void aPrefixNamesTheAddedColumnsInTheResultAndInTheCondition(Mode mode) {
        Pipeline left = mode.csv("k,v,p_w\n1,5,a\n2,5,b\n");
        Pipeline right = mode.csv("p_v,v,w\n1,4,c\n2,6,d\n");

        assertRows(
                left.join(right, JoinOn.keys("k").rightOn("p_v").prefix("p_").where("v < p_v")),
                "k,v,p_w,p_v,p_w_right\n2,5,b,6,d\n");
        assertRows(left.select("v").head(1).asofJoin(right, AsOf.on("v").prefix("r.")), "v,r.p_v,r.w\n5,1,c\n");
    }

    @EveryMode
    void aKeyThatIsAFormulaKeepsTheColumnsOfBothSides(Mode mode) {
        Pipeline left = mode.csv("name\nAnn\nBO\nCy\n").mutate("at = {id: length(name)}");
        Pipeline right = mode.csv("name,id\nbo,3\nann,2\n");

        assertRows(left.join(right, "lower(name)").drop("at"), "name,name_right,id\nAnn,ann,2\nBO,bo,3\n");
        assertRows(
                left.join(right, JoinOn.keys("at.id").rightOn("id")).select("name_right"),
                "name_right\nbo\nann\nann\n");
        assertThatThrownBy(left.join(right, JoinOn.keys("length(name)").expect(Expect.ONE_TO_ONE))::memCopy)
                .hasMessageContaining("row 3 repeats length(name) = \"2\"");
    }

    @EveryMode
    void boundsHoldAtTheEndsOfTheirTypes(Mode mode) {
        Pipeline longs = mode.csv("a\n-9223372036854775808\n9223372036854775806\n9223372036854775807\n")
                .mutate("f = cast(a as float64)");
        for (String condition :
                List.of("a > a_right", "a < a_right", "a < f_right", "f >= a_right", "[a] < [a_right]")) {
            assertSameRows(
                    longs.join(longs, JoinOn.cross().where(condition)),
                    longs.join(longs, JoinOn.cross()).filter(condition));
        }
        Pipeline nanos = mode.csv("t\n2026-01-01T00:00:00.000000001\n2026-01-01T00:00:00\n");
        assertRows(
                nanos.join(
                                mode.csv("since,until\n2026-01-01T00:00:00,9999-12-31T00:00:00\n"),
                                JoinOn.cross().where("t > since and t < until"))
                        .count(),
                "rows\n1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float64       | 0.1 0.2 0.30000000000000004 0.4 -0.0 1e-300 1e308 -1e308 NaN inf -inf | 0.1   | x
            float32       | 0.1 0.2 0.3 16777216 NaN                                              | 0.1   | x
            int64         | 0 2 3 4611686018427387000 4611686018427387002 4611686018427387003     | 2     | 2 - x % 3
            decimal(20,2) | 0.1 0.2 0.3 100000000000000000.1 100000000000000000.2                 | 0.1   | x
            date          | 1969-12-31 1970-01-02 2026-01-01 2026-01-03 2026-01-04                | 2     | day(x)
            time          | 00:00:00 08:00:00.1 08:00:00.2 08:00:00.3 23:59:59                    | '100ms' | x - x
            duration      | PT0S PT0.1S PT0.2S PT0.3S PT36H                                       | '100ms' | x
            timestamp(ns) | 1969-12-31T23:59:59.999999999 1970-01-01T00:00:00 2026-01-01T00:00:00 2026-01-01T00:00:00.000000001 | '1ns' | x - x
            """, quoteCharacter = '"')
    void aLimitOnADifferenceLosesNoPair(String type, String values, String constant, String ofRow) {
        Pipeline table = Pipeline.from(Csv.parse("k,x\n0,\n1," + values.replace(" ", "\n1,") + "\n")
                        .type("x", Type.parse(type)))
                .mutate("w = " + ofRow)
                .with(Settings.defaults().withNotices(notice -> {}));
        for (String form : List.of(
                "abs(x - x_right) <= %s",
                "%s > abs(x_right - x)", "x - x_right >= %s", "x_right - x <= %s", "x - x_right = %s")) {
            for (String limit : List.of(constant, "w", "w_right")) {
                String condition = form.formatted(limit);
                assertSameRows(
                        table.join(table, JoinOn.cross().where(condition)),
                        table.join(table, JoinOn.cross()).filter(condition));
            }
        }
    }

    @Test
    void aLimitOnADifferenceIsLookedUp() {
        Pipeline ends = Pipeline.from(Csv.parse("x\n-9000000000000000000\n9000000000000000000\n"));

        // The difference of the two would not fit, if that pair were tested.
        assertRows(ends.join(ends, JoinOn.cross().where("abs(x - x_right) < 5")).count(), "rows\n2\n");
    }

    @EveryMode
    void aConditionFailsAtTheFirstLeftRowThatItCannotTest(Mode mode) {
        Pipeline joined = mode.csv("x\n1\n12\n3\n17\n7\n")
                .join(mode.csv(BANDS), IN_BAND.where("cast(x * hi as int8) > 0"))
                .select("x");

        assertRows(joined.head(1), "x\n1\n");
        assertThatThrownBy(joined::memCopy).hasMessageContaining("ow 2").hasMessageContaining("is not an int8");
    }

    @EveryMode
    void aPartThatReadsOneTableGuardsItsBounds(Mode mode) {
        JoinOn guarded = JoinOn.cross().where("s <> 'none' and x < cast(s as int64)");

        assertRows(mode.csv("x\n1\n9\n").join(mode.csv("s\nnone\n5\n"), guarded), "x,s\n1,5\n");
    }

    @EveryMode
    void anEmptyTableOrColumnMatchesNothing(Mode mode) {
        Pipeline left = mode.csv("x\n1\n");

        assertRows(left.join(mode.csv("lo,hi\n"), IN_BAND.how(How.LEFT)), "x,lo,hi\n1,,\n");
        assertRows(left.join(mode.csv("lo,hi\n0,\n"), IN_BAND.how(How.FULL)), "x,lo,hi\n1,,\n,0,\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x between lo and hi", "x = x and lo < lo_right"})
    void aNameOfBothTablesIsNotSilentlyTakenForTheLeftOne(String condition) {
        Pipeline table = Pipeline.from(Csv.parse("x,lo,hi\n1,2,3\n"));

        assertThatThrownBy(table.join(table, JoinOn.cross().where(condition))::schema)
                .hasMessageContaining("no column of the right table. Those are called: x_right, lo_right, hi_right.");
    }

    @Test
    void anExpectationIsRefusedBesideACondition() {
        assertThatThrownBy(() -> JoinOn.keys("k").expect(Expect.MANY_TO_ONE).where("a < b"))
                .hasMessageContaining("expect() is for a join on keys alone");
    }

    /** Pair by pair this would take ten thousand million tests, and the wide range defeats a search that stops at a miss. */
    @ParameterizedTest
    @ValueSource(ints = {2, 256})
    void largeTablesJoinOnARangeInAnyBudget(int mebibytes) {
        int size = 100_000;
        Pipeline shuffled = Pipeline.from(DataFrame.builder()
                        .add(
                                "n",
                                LongStream.range(0, size)
                                        .map(n -> n * 7919 % size)
                                        .toArray())
                        .build())
                .with(Settings.defaults()
                        .withThreads(4)
                        .withMemory((long) mebibytes << 20)
                        .withNotices(notice -> {}));
        Pipeline points = shuffled.mutate("x = 10 * n + 5 * (n % 2)").select("x");
        Pipeline ranges = shuffled.mutate("lo = 10 * n", "hi = case when n = 0 then 10000000 else lo + 4 end");

        assertSameRows(
                points.join(ranges, IN_BAND).select("x", "n"),
                points.mutate("n = case when x > 0 and x % 2 = 0 then [0, x // 10] else [0] end")
                        .ungroup());
        assertRows(points.join(ranges, JoinOn.cross().where("x < lo").how(How.ANTI)), "x\n999995\n");
    }
}
