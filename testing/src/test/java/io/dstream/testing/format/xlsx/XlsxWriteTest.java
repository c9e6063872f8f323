package io.dstream.testing.format.xlsx;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.xlsx.XlsxSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.xlsx.Xlsx;
import io.dstream.testing.fixture.Archives;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxWriteTest {
    private final List<String> notices = new ArrayList<>();
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("a.xlsx");
    }

    /** Returns the XML of the sheet. */
    private String write(Source table) throws IOException {
        Pipeline.from(table).with(Settings.defaults().withNotices(notices::add)).into(XlsxSink.to(file));
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return new String(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(),
                    StandardCharsets.UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int64         | 999999999999999            | <v>999999999999999</v> | false
            int64         | 1000000000000001           | <t>1000000000000001</t> | true
            uint64        | 18446744073709551615       | <t>18446744073709551615</t> | true
            float32       | 0.1                        | <v>0.1</v>             | false
            float64       | NaN                        | <t>NaN</t>             | true
            decimal(20,2) | 1.50                       | <v>1.50</v>            | false
            decimal(20,2) | 12345678901234.56          | <t>12345678901234.56</t> | true
            bool          | true                       | t="b"><v>1</v>         | false
            date          | 2026-01-05                 | <v>46027</v>           | false
            date          | 1899-12-31                 | <t>1899-12-31</t>      | true
            timestamp     | 2026-01-05T12:00:00        | <v>46027.5</v>         | false
            timestamp     | 2026-01-05T12:00:00.000001 | <t>2026-01-05T12:00:00.000001</t> | true
            instant       | 2026-01-05T13:00:00+01:00  | <v>46027.5</v>         | false
            time          | 18:00:00                   | <v>0.75</v>            | false
            duration      | 36:00:00                   | <v>1.5</v>             | false
            string        | =1+1                       | <t>=1+1</t>            | false
            """)
    void valueIsTextUnlessACellHoldsIt(String type, String value, String cell, boolean isNoticed) throws IOException {
        Source table = Csv.parse("v\n" + value + "\n").type("v", Type.parse(type));

        assertThat(write(table)).contains(cell).doesNotContain("<f>");

        assertThat(notices).hasSize(isNoticed ? 1 : 0);
        assertSameRows(Xlsx.read(file).type("v", Type.parse(type)), table);
    }

    @Test
    void anyTextAndTheUsualTypesReadBackUndeclared() throws IOException {
        List<String> texts =
                List.of("", " a ", "\\u0000\\r\\n\\t", "_x0041_", "_x0041\\u0001", "<&>", "🐢\\uffff", "007");
        Source table = Jsonl.parse(IntStream.range(0, 5000)
                .mapToObj(row -> "{'n':%d,'t':'%s','x':%s,'at':'2026-01-05T01:02:03.%03dZ'}\n"
                        .formatted(row, texts.get(row % texts.size()), row % 3 == 0 ? null : row / 7.0, row % 1000))
                .collect(Collectors.joining())
                .replace('\'', '"'));

        assertThat(write(table)).contains("<t xml:space=\"preserve\"> a </t>");

        assertThat(Xlsx.read(file).schema()).isEqualTo(table.schema());
        assertSameRows(Xlsx.read(file), table);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t", "t,day", "day,t", "day"})
    void rowsOfNullsReadBackWhereverTheyAre(String columns) throws IOException {
        Source table = Pipeline.from(Csv.parse("n,t,day\n1,,\n2,a,2026-01-05\n3,,\n4,b,2026-01-06\n5,,\n6,,\n"))
                .select(columns.split(","));
        write(table);

        assertSameRows(Xlsx.read(file), table);
    }

    @Test
    void tableWithoutRowsKeepsItsNames() throws IOException {
        write(Pipeline.from(Csv.parse("a,b\n1,2\n")).head(0));

        assertThat(Xlsx.read(file).schema().names()).containsExactly("a", "b");
    }

    @Test
    void noOtherSheetIsReplaced() throws IOException {
        Source table = Csv.parse("a\n1\n");
        table.into(XlsxSink.to(file).sheet("One"));

        assertThatThrownBy(() -> table.into(XlsxSink.to(file).sheet("Two"))).hasMessageContaining("would be lost: One");
        Xlsx.read(file).into(XlsxSink.to(file).sheet("One"));
        table.into(XlsxSink.to(file));
        assertSameRows(Xlsx.read(file).sheet("Sheet1"), table);

        Archives.zip(file, "xl/workbook.xml", "<sheets><sheet name='Sheet1'/><sheet name='Notes'/></sheets>");
        assertThatThrownBy(() -> table.into(XlsxSink.to(file))).hasMessageContaining("Notes");
    }

    @Test
    void whatASheetCannotHoldLeavesNoFile() {
        assertThatThrownBy(() -> write(Csv.parse("v\n" + "x".repeat(32_768))))
                .hasMessageContaining("a cell holds 32767");
        assertThatThrownBy(() -> write(Pipeline.from(Jsonl.parse("{}\n".repeat(1 << 20)))))
                .hasMessageContaining("1048575 rows");

        assertThat(file).doesNotExist();
    }
}
