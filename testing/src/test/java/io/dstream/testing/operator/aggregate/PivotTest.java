package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PivotTest {
    private static final String LONG = "shop,what,v\nq,sold,1\np,lost,2\nq,,3\np,sold,4\n,lost,5\n";

    @EveryMode
    void rowsAndColumnsComeInOrderOfFirstAppearance(Mode mode) {
        assertRows(
                mode.csv(LONG).segment("what").pivot(Pivot.of("what", "v")),
                "shop,sold,lost,null\nq,1,,3\np,4,2,\n,,5,\n");
        assertRows(mode.csv(LONG).head(2).pivot(Pivot.of(List.of("what", "shop"), "v")), "sold_q,lost_p\n1,2\n");
        assertRows(
                mode.csv("id,n,v\n1,-0.0,1\n2,0.0,2\n")
                        .pivot(Pivot.of("n", "v"))
                        .rename("0.0", "zero"),
                "id,zero\n1,1\n2,2\n");
    }

    @EveryMode
    void twoValuesForACellNeedAnAggregate(Mode mode) {
        Pipeline table = mode.csv(LONG + "p,sold,10\n");

        assertThatThrownBy(() -> table.pivot(Pivot.of("what", "v")).memCopy())
                .hasMessageContaining("2 values for the cell of shop = \"p\", what = \"sold\"");
        assertRows(
                table.pivot(Pivot.of("what", "v").aggregate("sum")).select("sold", "lost"),
                "sold,lost\n1,\n14,2\n,5\n");
        assertRows(
                table.pivot(Pivot.of("what", "v").aggregate("count").levels("none", "sold")),
                "shop,none,sold\nq,0,1\np,0,2\n,0,0\n");
        assertThat(mode.notices()).containsExactly("pivot left out the values whose names are not among its levels.");
    }

    @EveryMode
    void valuesThatWouldNameTheSameColumnAreRefused(Mode mode) {
        assertThatThrownBy(() -> mode.csv(LONG + "p,null,6\n")
                        .pivot(Pivot.of("what", "v"))
                        .schema())
                .hasMessageContaining("two columns the name \"null\"");
    }

    @Test
    void theLevelsAreFoundOnceAndANewOneIsAnError(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("long.csv"), LONG);
        AtomicInteger seen = new AtomicInteger();
        Pipeline wide = Pipeline.from(Csv.read(file))
                .mutate("what", (chunk, out) -> {
                    for (int row = 0; row < chunk.size(); row++) {
                        String what = chunk.get("what").text(row);
                        out.append(seen.incrementAndGet() == 6 ? "found" : what);
                    }
                })
                .pivot(Pivot.of("what", "v"));

        wide.schema();
        wide.select("sold").explain();
        assertThat(seen).hasValue(5);

        assertThatThrownBy(wide::memCopy).hasMessageContaining("\"found\" is new");
    }

    @EveryMode
    void unpivotGoesRowByRowKeepsNullsAndSegmentsAndWidens(Mode mode) {
        Pipeline cells =
                mode.csv("id,a,b,none\nx,1,0.5,\ny,,2.5,\n").segment("id").unpivot("id");

        assertRows(cells, "id,name,value\nx,a,1.0\nx,b,0.5\nx,none,\ny,a,\ny,b,2.5\ny,none,\n");
        assertRows(cells.aggregate("n = count(value)"), "id,n\nx,2\ny,1\n");
    }

    @EveryMode
    void unpivotChangesNoValue(Mode mode) {
        assertThatThrownBy(() -> mode.csv(LONG).unpivot("shop").schema())
                .hasMessageContaining("\"v\" (int64) in one column with \"what\" (string)");
        assertThatThrownBy(() ->
                        mode.csv("a,b\n1,0.5\n9007199254740993,1.5\n").unpivot().memCopy())
                .hasMessageContaining("row 2")
                .hasMessageContaining("9007199254740993");
    }

    @EveryMode
    void theyKeepTheContract(Mode mode) {
        Contract.checkStep(
                mode,
                mode.csv(LONG).memCopy(),
                table -> table.pivot(Pivot.of("what", "v")).sizeChunk(2).unpivot("shop"));
    }
}
