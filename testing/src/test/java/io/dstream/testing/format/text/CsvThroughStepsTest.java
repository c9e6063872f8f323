package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** What is hard about CSV stays right when blocks are cut anywhere and steps run on the reading threads. */
class CsvThroughStepsTest {
    @EveryMode
    void quotedLineBreaksAreNotRows(Mode mode) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            String rows = IntStream.rangeClosed(1, 60)
                    .mapToObj(n -> n + ",\"top" + lineEnd + "7,looks like a \"\"row\"\"\"" + lineEnd)
                    .collect(Collectors.joining());

            assertRows(
                    mode.csv("n,memo" + lineEnd + rows).filter("n > 10").aggregate("rows = count()", "total = sum(n)"),
                    "rows,total\n50,1775\n");
        }
    }

    @EveryMode
    void aQuoteInsideAFieldIsData(Mode mode) {
        Pipeline parts = mode.csv("part,qty\n" + "pipe 3\" long,1\n\"a,\nb\",2\n".repeat(31));

        assertRows(parts.filter("part = 'pipe 3\" long'").count(), "rows\n31\n");
        assertRows(parts.count(), "rows\n62\n");
    }

    @EveryMode
    void whatWasReadIsWrittenAlike(Mode mode) {
        for (String csv : List.of(
                "k,t\n1,\n2,\"\"\n3,\"up\rdown\"\n4,\"say \"\"hi\"\"\"\n5,\" padded \"\n",
                "x\n48250000.0\n0.7999999999999999\n0.00002\n-0.0\nNaN\n",
                "v\n-9223372036854775808\n9223372036854775807\n",
                "only,names\n")) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            mode.csv(csv).into(CsvSink.to(out, "a stream"));

            assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo(csv);
        }
    }

    @EveryMode
    void writingOntoTheInputIsSafe(Mode mode, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "v\n" + "1\n2\n".repeat(40) + "2.5\n");

        mode.from(Csv.read(file)).filter("v > 1").into(CsvSink.to(file));

        assertThat(file).hasContent("v\n" + "2.0\n".repeat(40) + "2.5\n");
    }
}
