package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.formats.Formats;
import io.dstream.sinks.lines.LinesSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.lines.Lines;
import io.dstream.testing.Contract;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinesTest {
    private static final Settings TIGHT =
            Settings.defaults().withMemory(1 << 20).withThreads(3);

    @TempDir
    Path folder;

    @Test
    void linesAreThoseThatJavaFinds() throws IOException {
        List<String> pieces = List.of("\n", "\r", "\r\n", "\"", ",", " ", "é", "NA", "a few more words");
        String text = new Random(1)
                .ints(30_000, 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        List<String> expected = text.lines().toList();
        Lines lines = Lines.read(Files.writeString(folder.resolve("a.log"), text));
        Path copy = folder.resolve("b.log.gz");

        Pipeline.from(lines).with(TIGHT).into(LinesSink.to(copy));

        for (Lines source : List.of(lines, Lines.read(copy))) {
            DataFrame table = Pipeline.from(source.lineColumn("n")).with(TIGHT).memCopy();
            assertThat(IntStream.range(0, (int) table.numObs()).mapToObj(table.getCol("line")::getObject))
                    .isEqualTo(expected);
            assertThat(table.getCol("n").asLongs().toArray())
                    .isEqualTo(LongStream.rangeClosed(1, expected.size()).toArray());
        }
    }

    @Test
    void otherEncodingMustBeNamed() throws IOException {
        Lines lines =
                Lines.read(Files.writeString(folder.resolve("a.log"), "tea\n\ncafé", StandardCharsets.ISO_8859_1));

        assertThatThrownBy(lines::memCopy).hasMessageContainingAll("a.log, line 3", "encoding()");
        assertThat(lines.encoding(StandardCharsets.ISO_8859_1).getCol("line").text(2))
                .isEqualTo("café");
        Contract.checkSource(lines.encoding(StandardCharsets.ISO_8859_1).sourceColumn("file"));
    }

    @Test
    void lineBeyondTheLimitIsRefused() throws IOException {
        Lines lines = Lines.read(Files.writeString(folder.resolve("a.log"), "a\n" + "b".repeat(300_000)));

        assertThatThrownBy(Pipeline.from(lines).with(TIGHT)::memCopy)
                .hasMessageContainingAll("line 2", "longer than the limit");
    }

    @Test
    void writesOnlyWhatIsOneLineForEachRow() throws IOException {
        Path out = folder.resolve("a.txt");

        assertThatThrownBy(() -> Csv.parse("a,b\n1,2\n").into(LinesSink.to(out)))
                .hasMessageContaining("one column");
        assertThatThrownBy(() -> Csv.parse("a\n\"x\ny\"\n").into(LinesSink.to(out)))
                .hasMessageContaining("line break");
        assertThat(out).doesNotExist();
        Csv.parse("a\n1\n\n3\n").into(Formats.write(out, "lines"));
        assertThat(Files.readString(out)).isEqualTo("1\n\n3\n");
    }
}
