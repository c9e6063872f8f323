package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.packed.Packed;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Formats that have only NaN still give back a null as a null, and a NaN as a NaN. */
class NullAndNaNTest {
    private static final double NA_OF_R = Double.longBitsToDouble(0x7FF8_0000_0000_07A2L);
    private static final String ROWS = "a,b\n1.5,NaN\n,2.5\nNaN,\n";

    private final DataFrame table = DataFrame.builder()
            .add("a", Type.FLOAT64, 1.5, null, NA_OF_R)
            .add("b", Type.FLOAT32, Double.NaN, 2.5, null)
            .build();
    private final List<String> notices = new ArrayList<>();

    @Test
    void aPackedMatrixKeepsBoth(@TempDir Path folder) {
        table.into(PackedSink.to(folder.resolve("m.packed")));

        assertRows(heard(Packed.read(folder.resolve("m.packed"))), ROWS);
        assertThat(notices).isEmpty();
        assertRows(Packed.of(PackedSink.toRows(table), "a", "b"), ROWS);
        assertThat(PackedSink.toFlat(table)).containsExactly(1.5, Double.NaN, Double.NaN, 2.5, Double.NaN, Double.NaN);
    }

    @Test
    void bcolsKeepsBoth(@TempDir Path folder) {
        table.into(BcolsSink.to(folder.resolve("t.bcols")));

        assertRows(Bcols.read(folder.resolve("t.bcols")), ROWS);
    }

    @Test
    void aFileThatDoesNotTellThemApartGetsANotice() {
        heard(Packed.read(Path.of("src/test/resources/version-1.packed"))).memCopy();
        assertThat(notices).singleElement().asString().contains("NaN", "read as null");
    }

    private Source heard(Source source) {
        return Pipeline.from(source).with(Settings.defaults().withNotices(notices::add));
    }
}
