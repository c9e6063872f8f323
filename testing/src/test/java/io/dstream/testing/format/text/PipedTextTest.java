package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is assumed of a stream is said in a notice. */
class PipedTextTest {
    private final List<String> notices = new ArrayList<>();
    private final Settings settings = Settings.defaults().withNotices(notices::add);

    @ParameterizedTest
    @CsvSource({"750000,300000,no way to check", "2.5,300001,skipFooter(1)"})
    void aLongPipeJudgesItsLastRowByItsFirstRows(String amount, long rows, String notice) {
        Csv csv = Csv.read(pipe("k,n\n" + "abc,2.5\n".repeat(300_000) + "Total," + amount + "\n"), "pipe");

        DataFrame counted = Pipeline.from(csv).with(settings).count().memCopy();

        assertEquals(Long.toString(rows), counted.column("rows").text(0));
        assertThat(notices).singleElement().asString().contains(notice);
    }

    @Test
    void jsonLinesReadsTheEndOfADayAsCsvDoes() {
        Jsonl times = Jsonl.read(pipe("{\"v\":\"9:30\"}\n{\"v\":\"24:00\"}\n"), "pipe")
                .type("v", Type.TIME);

        DataFrame read = Pipeline.from(times).with(settings).memCopy();

        assertEquals("00:00:00", read.column("v").text(1));
        assertThat(notices).singleElement().asString().contains("24:00 in it");
    }

    private static InputStream pipe(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }
}
