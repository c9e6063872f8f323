package io.dstream.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    /** This makes the limit on a record 4 MiB. */
    private static final Settings SMALL = Settings.defaults().withMemory(16 << 20);

    private static final Reads.Way WAY = new Reads.Way(1 << 19, 1 << 18, 2, false);
    private static final String ROWS = "1,a\n".repeat(100_000);

    @Test
    void rowsFilledUpWithNullsComeInChunksOfBoundedSize(@TempDir Path folder) throws IOException {
        String header =
                IntStream.range(0, 200).mapToObj(column -> "c" + column).collect(Collectors.joining(",", "", "\n"));
        String fullRow = "1,".repeat(199) + "1\n";
        Path wide = Files.writeString(folder.resolve("wide.csv"), header + fullRow);
        Path narrow = Files.writeString(
                folder.resolve("narrow.csv"), "c0\n" + "1\n".repeat(10_000) + "\n".repeat(9_999) + "1\n");

        assertBoundedChunks(Csv.parse(header + fullRow + "1\n".repeat(20_000)).badRows(BadRows.pad()));
        assertBoundedChunks(Csv.parse(header + fullRow + "\n".repeat(20_000)).keepEmptyRows());
        assertBoundedChunks(Csv.read(wide, narrow));
    }

    private static void assertBoundedChunks(Csv csv) {
        long total = Driver.run(SMALL.withNotices(notice -> {}), run -> {
            long count = 0;
            try (Dstream rows = csv.scan(new Request(run, Request.allColumns(csv.draftSchema(run))))) {
                while (rows.next()) {
                    assertThat((long) rows.chunk().size() * rows.schema().size() * Long.BYTES)
                            .isLessThan(8 << 20);
                    count += rows.chunk().size();
                }
            }
            return count;
        });
        assertThat(total).isEqualTo(20_001);
    }

    @Test
    void recordsBelowTheLimitAreReadWhereverTheyFall() {
        String huge = "z,\n".repeat(1_200_000);
        String row = "2,\"" + huge + "\"\n";

        String table = WAY.read(Csv.parse("k,v\n" + row + ROWS + row + row + ROWS), SMALL)
                .table();

        String shown = "2|" + huge + "\n";
        String rows = ROWS.replace(',', '|');
        assertThat(table.equals("k:int64|v:string\n" + shown + rows + shown + shown + rows))
                .isTrue();
    }

    @Test
    void aLongerRecordIsRefusedByName() {
        assertThatThrownBy(() -> WAY.read(Csv.parse("k,v\n" + ROWS + "2," + "z".repeat(5 << 20) + "\n"), SMALL))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("line 100002", "limit of 4 MiB");
    }

    @Test
    void anEndlessLineIsRefused() {
        InputStream endless = new InfiniteCircularInputStream(new byte[] {'x'});

        assertThatThrownBy(() -> WAY.read(Csv.read(endless, "endless"), SMALL))
                .hasMessageContainingAll("line 1", "limit of 4 MiB");
    }

    @Test
    void aQuoteLeftOpenInALargeFileIsNamedOrSetAside() {
        Csv csv = Csv.parse("k,v\n1,a\n2,\"open\n" + ROWS.repeat(12));
        BadRows policy = BadRows.skip();

        assertThatThrownBy(() -> WAY.read(csv, SMALL)).hasMessageContainingAll("line 3", "quote is never closed");
        assertThat(WAY.read(csv.badRows(policy), SMALL, "k").table().lines().count())
                .isEqualTo(1_200_002);
        assertThat(policy.count()).isEqualTo(1);
    }

    @Test
    void blankLinesAreNoRecordHoweverMany() {
        String blanks = "\n".repeat(5 << 20);

        assertThat(WAY.read(Csv.parse("k,v\n1,2\n" + blanks + "3,4\n"), SMALL).table())
                .isEqualTo("k:int64|v:int64\n1|2\n3|4\n");
        assertThat(WAY.read(Csv.parse("k\n1\n" + blanks), SMALL).table()).isEqualTo("k:int64\n1\n");
    }

    @Test
    void theLimitOnColumnsIsExact() {
        assertThat(WAY.read(wide(100_000), Settings.defaults(), "c99999").table())
                .isEqualTo("c99999:int64\n99999\n");
        assertThatThrownBy(() -> WAY.read(wide(100_001), Settings.defaults())).hasMessageContaining("limit is 100,000");
    }

    private static Csv wide(int columns) {
        String values = IntStream.range(0, columns).mapToObj(Integer::toString).collect(Collectors.joining(","));
        return Csv.parse("c" + values.replace(",", ",c") + "\n" + values + "\n");
    }

    @Test
    void adviceOnAHugeMisfitDoesNotBacktrack() {
        Csv csv = Csv.parse("a\n\"" + ".1234567".repeat(100_000) + "\nx\"\n").type("a", Type.TIMESTAMP);

        assertThatThrownBy(csv::memCopy).hasMessageContaining("timestamp(ns)");
    }
}
