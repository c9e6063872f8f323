package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

class RowFiltersTest {
    @EveryMode
    void dropNADropsTheNullsOfEveryTypeAndKeepsItsExtremes(Mode mode) {
        for (Typed typed : Typed.all()) {
            assertThat(Typed.valuesOf(mode.from(typed.frame("-L--MH-")).dropNA(), "v"))
                    .isEqualTo(typed.values("LMH"));
        }
    }

    @EveryMode
    void dropNATakesNanForMissingButNotEmptyText(Mode mode) {
        Pipeline rows = mode.csv("""
                i,x,s,d
                1,1.5,p,2026-01-02
                ,2.5,q,2026-01-03
                3,NaN,r,2026-01-04
                4,4.5,,2026-01-05
                5,5.5,t,
                6,6.5,"",2026-01-07
                """);

        assertRows(rows.dropNA().select("i", "s"), "i,s\n1,p\n6,\"\"\n");
        assertRows(rows.dropNA("x", "d").select("s"), "s\np\nq\n\n\"\"\n");
        assertRows(rows.convert(Map.of("x", Type.FLOAT32)).dropNA("x").count(), "rows\n5\n");
    }

    @EveryMode
    void filterKeepsOnlyWhatIsTrue(Mode mode) {
        Pipeline rows = mode.csv("k,v\n1,5\n2,\n3,-5\n");

        assertRows(rows.filter("v > 0"), "k,v\n1,5\n");
        assertRows(rows.filter("not v > 0"), "k,v\n3,-5\n");
        assertRows(rows.filter("v > 0 or k = 2").select("k"), "k\n1\n2\n");
        assertRows(rows.filter("v > 9"), "k,v\n");
    }

    @EveryMode
    void filterCarriesEveryType(Mode mode) {
        Pipeline rows = mode.from(Typed.everyType("LHM--LHH")).filter("n % 2 = 0");

        assertSameRows(rows.drop("n"), Pipeline.from(Typed.everyType("LM-H")).drop("n"));
    }

    @EveryMode
    void uint64AboveInt64ComparesByValue(Mode mode) {
        Pipeline rows = mode.from(
                Csv.parse("v\n18446744073709551615\n3\n9223372036854775808\n").type("v", Type.UINT64));

        assertRows(rows.filter("v > 5"), "v\n18446744073709551615\n9223372036854775808\n");
        assertRows(rows.filter("v > -1 and v < 3.5"), "v\n3\n");
    }

    @EveryMode
    void everyKindOfGuardProtectsACast(Mode mode) {
        Pipeline rows = mode.csv("s\n12\nnone\n7\n");

        assertRows(rows.filter("s != 'none' and cast(s as int64) > 10"), "s\n12\n");
        assertRows(rows.filter("s = 'none' or cast(s as int64) > 10"), "s\n12\nnone\n");
        assertRows(rows.filter("case when s = 'none' then false else cast(s as int64) < 10 end"), "s\n7\n");
        assertRows(rows.filter("s != 'none'").filter("cast(s as int64) > 10"), "s\n12\n");
        assertThatThrownBy(rows.filter("cast(s as int64) > 10")::memCopy).hasMessageContainingAll("row 2", "none");
    }

    @EveryMode
    void aLambdaSeesWholeSegmentsAndAllColumnsOnTheCallersThread(Mode mode) {
        Set<Thread> threads = new HashSet<>();
        Pipeline rows = mode.csv("k,v,s\n1,1,a\n1,9,b\n1,2,c\n2,4,d\n2,3,e\n")
                .segment("k")
                .filter((chunk, kept) -> {
                    threads.add(Thread.currentThread());
                    long[] values = chunk.get("v").asLongs().toArray();
                    long top = Arrays.stream(values).max().orElseThrow();
                    kept.keepIf(row -> values[row] == top);
                });

        assertRows(rows.select("s"), "s\nb\nd\n");
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @EveryMode
    void headCountsTheWholeStream(Mode mode) {
        Pipeline rows = mode.csv("k,v\n1,1\n1,2\n2,3\n2,4\n3,5\n").segment("k").select("v");

        assertRows(rows.head(3), "v\n1\n2\n3\n");
        assertRows(rows.head(2, 2), "v\n3\n4\n");
        assertRows(rows.head(Long.MAX_VALUE, 4), "v\n5\n");
        assertRows(rows.head(0), "v\n");
        assertRows(rows.head(2, 9), "v\n");
        assertRows(rows.filter("v > 2").head(2).head(5, 1), "v\n4\n");
        assertThatThrownBy(() -> rows.head(-1)).isInstanceOf(PlanException.class);
    }

    @EveryMode
    void aBadRowBeyondHeadIsNoFailure(Mode mode) {
        Pipeline rows = mode.csv("v\n1\n2\n300\n").convert(Map.of("v", Type.UINT8));

        assertRows(rows.head(2), "v\n1\n2\n");
        assertRows(rows.filter("v > 0").head(2), "v\n1\n2\n");
        assertRows(rows.filter((chunk, kept) -> {}).head(0), "v\n");
        assertThatThrownBy(rows.head(3)::memCopy).hasMessageContaining("row 3");
    }
}
