package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.formats.Formats;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.Contract;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonArrayTest {
    /** So little that a block holds a few rows. */
    private static final Settings TIGHT =
            Settings.defaults().withMemory(1 << 20).withThreads(3).withNotices(notice -> {});

    @TempDir
    Path folder;

    /** Single quotes stand for double ones, and a tilde for a line feed. */
    private Pipeline file(String text) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.json"), text.replace('\'', '"').replace('~', '\n'));
        return Pipeline.from(Formats.read(file)).with(TIGHT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a':1},{'a':2}]",
                "\uFEFF ~[\r~\t{\r~'a'~:~1~}~,~{'a':2}~]~~",
                "{'a':1}~{'a':2}~",
                "{~ 'a': 1~}{~ 'a': 2~}",
                "[{'a':1}]~[]~[{'a':2}]"
            })
    void rowsAreTheObjectsInAnyLayout(String text) throws IOException {
        assertRows(file(text), "a\n1\n2\n");
        Contract.checkSource(file(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "~  "})
    void textThatLooksLikeStructureCutsNoRow(String space) throws IOException {
        List<String> pieces = List.of("{", "}", "},{", "\\'", "\\\\", "\\':", ":", "]", "[", "é", "plain words");
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 3000; row++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(row % 500 == 0 ? 3000 : 9), 0, pieces.size())
                    .forEach(piece -> text.append(pieces.get(piece)));
            rows.add(
                    "{@'id':" + row + ",@'t':'" + text + "',@'in':[" + "{@'x':1},".repeat(random.nextInt(9)) + "{}]@}");
        }
        Source lines = Jsonl.parse(String.join("\n", rows).replace("@", "").replace('\'', '"'));
        Pipeline array = file(("[" + String.join(",@", rows) + "]").replace("@", space));

        assertSameRows(array, lines);
        assertSameRows(
                Pipeline.from(Jsonl.parse(Files.readString(folder.resolve("a.json")))
                                .multiline())
                        .with(TIGHT),
                lines);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                 | 0 | cut off
            ,                  | 0 | cut off
            ,~{'a':            | 1 | cut off
            ,~{'a':1,~         | 2 | cut off
            ,~{'a':'x          | 1 | cut off
            ~{'a':1}]          | 1 | A comma or ]
            ,~]                | 1 | not valid JSON
            ,,{'a':1}]         | 0 | not valid JSON
            ]~{'a':1}          | 1 | follows the end
            ,~~7]              | 2 | must be an object
            ,[{'a':1}]]        | 0 | must be an object
            ,{~'a':'x~y'}]     | 1 | not valid JSON
            ,{~'a':1~'b':2}]   | 2 | not valid JSON
            ,{'a':1,~'a':2}]   | 1 | occurs twice
            """)
    void faultNamesItsLine(String ending, int moreLines, String problem) throws IOException {
        Pipeline table = file("[" + "{'a':1},~".repeat(2000) + "{'a':1}" + ending);

        assertThatThrownBy(table::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a.json, line " + (2001 + moreLines) + ":", problem);
    }

    @Test
    void objectBeyondTheLimitIsRefusedButAStrayBraceIsCalledWhatItIs() throws IOException {
        String rows = "{'a':true},".repeat(40_000) + "{}]";

        assertThatThrownBy(file("{'rows':[" + rows + "}")::memCopy).hasMessageContaining("longer than the limit");
        assertThatThrownBy(file("[{'a':true," + rows)::memCopy).hasMessageContaining("not valid JSON");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0 | [~]~
            1 | [~{'a':1}~]~
            3 | [~{'a':1},~{'a':null},~{'a':3}~]~
            """)
    void writesOneArray(int rows, String expected) throws IOException {
        Path out = folder.resolve("out.json");

        file("[{'a':1},{},{'a':3}]").head(rows).into(Formats.write(out));

        assertThat(Files.readString(out)).isEqualTo(expected.replace('\'', '"').replace('~', '\n'));
    }

    @Test
    void compressedArrayOfManyBatchesReadsBack() throws IOException {
        Pipeline table = file("{'a':'some text'}".repeat(20_000));
        Path out = folder.resolve("out.json.gz");

        table.into(Formats.write(out));

        assertSameRows(Formats.read(out), table);
    }
}
