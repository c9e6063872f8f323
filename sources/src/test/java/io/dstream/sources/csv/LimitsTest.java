package io.dstream.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Settings;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
    /** This makes the limit on a record 4 MiB. */
    private static final Settings SMALL = Settings.defaults().withMemory(16 << 20);

    private static final Reads.Way WAY = new Reads.Way(1 << 19, 1 << 18, 2, false);
    private static final String ROWS = "1,a\n".repeat(100_000);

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
}
