package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackTest {
    private static final String LATE_FRACTION = "v\n" + "3\n".repeat(50) + "2.75\n";

    @EveryMode
    void columnsMatchByNameAndMissingOnesAreNullWithANotice(Mode mode) {
        Pipeline stacked = mode.csv("k,v\n1,2\n").stack(mode.csv("V,k\n4.5,3\n"), mode.csv("s,k\nx,5\ny,6\n"));

        assertRows(stacked.select("k"), "k\n1\n3\n5\n6\n");
        assertRows(stacked, "k,v,s\n1,2.0,\n3,4.5,\n5,,x\n6,,y\n");
        assertThat(mode.notices()).contains("Table 3 of the stack lacks v, so its rows are null there.");
    }

    @EveryMode
    void aTableStacksOnItselfAndSegmentsEnd(Mode mode) {
        Pipeline rows = mode.csv("k\n1\n2\n").segment("k");

        assertRows(rows.stack(rows).aggregate("n = count()"), "n\n4\n");
        assertThat(mode.notices()).isEmpty();
    }

    @EveryMode
    void everyTypeStacksAndCanBeMissing(Mode mode) {
        Pipeline stacked = mode.from(Typed.everyType("LM"))
                .stack(mode.csv("n\n2\n"), mode.from(Typed.everyType("H")).mutate("n = 3"));

        assertSameRows(stacked, Typed.everyType("LM-H"));
    }

    @Test
    void integersWidenToTheNarrowestTypeThatHoldsBoth() {
        List<Typed> integers = Typed.all().stream()
                .filter(typed -> typed.type().isInteger() && !typed.type().equals(Type.UINT64))
                .toList();
        for (Typed one : integers) {
            for (Typed other : integers) {
                long low = Math.min((long) one.low(), (long) other.low());
                long high = Math.max((long) one.high(), (long) other.high());
                Typed narrowest = integers.stream()
                        .filter(typed -> (long) typed.low() <= low && (long) typed.high() >= high)
                        .min((left, right) -> Long.compare((long) left.high(), (long) right.high()))
                        .orElseThrow();
                Pipeline stacked = Pipeline.from(one.frame("LH")).stack(other.frame("LH"));

                assertThat(stacked.schema().field("v").type()).isEqualTo(narrowest.type());
                assertThat(Typed.valuesOf(stacked, "v"))
                        .containsExactly(one.low(), one.high(), other.low(), other.high());
            }
        }
    }

    @EveryMode
    void timesTakeTheFinerType(Mode mode) {
        assertRows(
                mode.csv("t\n2026-01-01\n").stack(mode.csv("t\n2026-01-02T00:00:00.000000001\n")),
                "t\n2026-01-01T00:00:00\n2026-01-02T00:00:00.000000001\n");
    }

    @EveryMode
    void aValueThatWouldChangeNamesBothTypesOnceTheRowsBeforeItAreRead(Mode mode) {
        Pipeline stacked = mode.csv("v\n0.5\n").stack(mode.csv("v\n1\n2\n9007199254740993\n9007199254740995\n"));

        assertThatThrownBy(stacked::memCopy)
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("9007199254740993", "row 3 of table 2", "an int64", "a float64");
        assertRows(stacked.head(3), "v\n0.5\n1.0\n2.0\n");
        assertThatThrownBy(mode.csv("v\n-1\n").stack(Typed.column(Type.UINT64, Typed.MAX_UINT64))::memCopy)
                .hasMessageContainingAll("a uint64", "an int64");
    }

    @EveryMode
    void aColumnWithNoValuesTakesTheTypeOfTheOthers(Mode mode) {
        Pipeline stacked =
                mode.csv("k,v\n").stack(mode.csv("k,v\n1,\n"), mode.csv("k,v\n2,0.5\n"), mode.csv("k,v\n3,\n"));

        assertRows(stacked.schemaTable(), "name,type\nk,int64\nv,float64\n");
        assertRows(stacked, "k,v\n1,\n2,0.5\n3,\n");
        assertRows(mode.csv("k,v\n").stack(mode.csv("k,v\n1,2026-01-01\n")), "k,v\n1,2026-01-01\n");
        assertThatThrownBy(mode.csv("v\n").stack(mode.csv("v\nx\n"), mode.csv("v\n1\n"))::schema)
                .isInstanceOf(TypeException.class);
    }

    @EveryMode
    void valuesAfterAnEmptyStartAreNotLost(Mode mode) {
        String emptyStart = "k,v\n" + "1,\n".repeat(50);
        Pipeline first = mode.csv("k,v\n1,2\n");

        assertRows(first.stack(mode.csv(emptyStart + "2,0.5\n")).dropNA("v"), "k,v\n1,2.0\n2,0.5\n");
        // In a column with nothing else, the reader keeps NA as text.
        assertThatThrownBy(first.stack(mode.csv("k,v\n1,NA\n"))::memCopy)
                .hasMessageContaining("NA, in row 1 of table 2");
        assertThatThrownBy(first.stack(mode.csv(emptyStart + "2,x\n"))::memCopy).isInstanceOf(TypeException.class);
        assertThatThrownBy(first.stack(mode.csv("k,v\n1,\n").mutate("v = coalesce(v, '7')"))::memCopy)
                .isInstanceOf(TypeException.class);
    }

    @EveryMode
    void unrelatedTypesAreRefused(Mode mode) {
        assertThatThrownBy(mode.csv("v\n1\n").stack(mode.csv("v\nx\n"))::memCopy)
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("\"v\"", "an int64", "a string in table 2");
        assertThatThrownBy(mode.csv("t\n2026-01-01T00:00:00\n").stack(mode.csv("t\n2026-01-01T00:00:00Z\n"))::memCopy)
                .hasMessageContainingAll("a timestamp", "an instant");
    }

    @EveryMode
    void aLateSurpriseInAnotherTableHoldsFromTheFirstRow(Mode mode) {
        List<Object> seen = new ArrayList<>();
        Pipeline watched = mode.csv("v\n1\n").filter((chunk, kept) -> seen.addAll(Typed.objects(chunk.get("v"))));

        assertRows(watched.stack(mode.csv(LATE_FRACTION)).head(1), "v\n1.0\n");
        assertThat(seen).containsExactly(1L);
        assertThat(Typed.valuesOf(mode.csv("v\n1\n").stack(mode.csv(LATE_FRACTION)), "v"))
                .startsWith(1.0, 3.0)
                .endsWith(2.75);
        assertRows(mode.csv("v\nx\n").stack(mode.csv(LATE_FRACTION + "many\n")).tail(2), "v\n2.75\nmany\n");
    }
}
