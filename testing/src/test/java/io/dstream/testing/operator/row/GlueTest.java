package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.testing.internal.WrappedScans;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GlueTest {
    private static final String TRIPS = "k,v\na,1\na,2\nb,3\n";

    @EveryMode
    void rowsArePairedHoweverTheSidesAreCut(Mode mode) {
        DataFrame whole = Typed.everyType("LM-HHL-ML");
        Pipeline right = Pipeline.from(whole.chunkSize(4)).drop("n").segment("bool");

        assertSameRows(mode.from(whole).select("n").glue(right), whole);
        assertRows(
                mode.csv(TRIPS).segment("k").glue(mode.csv("w\n10\n20\n30\n")).aggregate("w = sum(w)"),
                "k,w\na,30\nb,30\n");
    }

    @EveryMode
    void unequalLengthsAndClashingNamesAreRefused(Mode mode) {
        assertThatThrownBy(mode.csv(TRIPS).glue(mode.csv("w\n1\n")).select("k")::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("has 3 rows", "has 1.");
        assertThatThrownBy(mode.csv(TRIPS).glue(mode.csv("w\n" + "1\n".repeat(20)))::memCopy)
                .hasMessageContainingAll("has 3 rows", "has 20.");
        assertThatThrownBy(mode.csv(TRIPS).glue(mode.csv("v\n1\n2\n3\n"))::memCopy)
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("Both tables", "\"v\"");
    }

    @EveryMode
    void aLateSurpriseInTheOtherTableHoldsFromTheFirstRow(Mode mode) {
        Pipeline glued = mode.csv("k\n" + "a\n".repeat(51)).glue(mode.csv("w\n" + "3\n".repeat(50) + "2.75\n"));

        assertRows(glued.head(1), "k,w\na,3.0\n");
    }

    @EveryMode
    void anArrayIsCopiedAndAddedOrPutInPlace(Mode mode) {
        double[] halves = {0.5, 1.5, 2.5};
        Pipeline rows = mode.csv(TRIPS)
                .withColumn("h", halves)
                .withColumn("k", new long[] {7, 8, 9})
                .withColumn("v", new String[] {"x", null, ""})
                .withColumn("b", Column.of(Type.BOOL, true, false, null));
        halves[0] = 99;

        assertRows(rows, "k,v,h,b\n7,x,0.5,true\n8,,1.5,false\n9,\"\",2.5,\n");
        assertThatThrownBy(mode.csv(TRIPS).withColumn("h", new long[2])::memCopy)
                .hasMessageContainingAll("has 3 rows", "\"h\" has 2.");
    }

    @Test
    void otherTablesAreAskedOnlyForTheColumnsInUse() {
        Pipeline rows = Pipeline.from(Csv.parse(TRIPS)).with(Settings.defaults().withNotices(notice -> {}));
        List<Boolean> hadUnusedColumn = new ArrayList<>();
        Source other =
                new WrappedScans(Pipeline.from(Typed.everyType("LMH")), scan -> new Transform(scan, scan.schema()) {
                    @Override
                    protected Chunk apply(Chunk chunk) {
                        hadUnusedColumn.add(chunk.has(1));
                        return chunk;
                    }
                });

        assertRows(rows.glue(other).aggregate("n = sum(n)"), "n\n3\n");
        assertRows(rows.stack(other).aggregate("n = sum(n)"), "n\n3\n");
        assertThat(hadUnusedColumn).containsExactly(false, false);
    }
}
