package io.dstream.testing.format.xlsx;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DstreamException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.lines.LinesSink;
import io.dstream.sources.xlsx.Xlsx;
import io.dstream.testing.Contract;
import io.dstream.testing.fixture.Archives;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxReadTest {
    private static final String STYLES = """
            <styleSheet><numFmts>
            <numFmt numFmtId='164' formatCode='[$-409]d\\-mmm\\-yy\\ h:mm\\ AM/PM;@'/><numFmt numFmtId='165' formatCode='00000'/>
            <numFmt numFmtId='166' formatCode='0.0 "days";[Red]-0.0'/><numFmt numFmtId='167' formatCode='[h]:mm:ss.000'/>
            </numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>
            <xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='21'/><xf numFmtId='165'/><xf numFmtId='166'/>
            <xf numFmtId='167'/></cellXfs></styleSheet>""";

    private final List<String> notices = new ArrayList<>();
    private Path file;
    private String properties = "";
    private String strings =
            "<si><t>01067</t></si><si><r><t>a_x000D_</t></r><r><t>_x005F_x0041_</t></r><rPh><t>no</t></rPh></si>";

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("a.xlsx");
    }

    /** Writes a workbook whose second sheet, the first that shows, has some rows. */
    private Xlsx workbook(String rows) throws IOException {
        return Xlsx.read(Archives.zip(
                file,
                "_rels/.rels",
                "<Relationships><Relationship Id='a' Type='x/officeDocument' Target='xl/book.xml'/></Relationships>",
                "xl/_rels/book.xml.rels",
                """
                <Relationships><Relationship Id='1' Type='x/worksheet' Target='one.xml'/>
                <Relationship Id='2' Type='x/worksheet' Target='/xl/two.xml'/><Relationship Id='3' Type='x/styles' Target='../xl/styles.xml'/>
                <Relationship Id='4' Type='x/sharedStrings' Target='strings.xml'/></Relationships>""",
                "xl/book.xml",
                "<workbook xmlns:r='r'>" + properties
                        + "<sheets><sheet name='Old' state='hidden' r:id='1'/><sheet name='New' r:id='2'/></sheets></workbook>",
                "xl/styles.xml",
                STYLES,
                "xl/strings.xml",
                "<sst>" + strings + "</sst>",
                "xl/one.xml",
                "<x:worksheet xmlns:x='x'><x:sheetData>" + (row("old") + row(1)).replaceAll("<(/?)", "<$1x:")
                        + "</x:sheetData></x:worksheet>",
                "xl/two.xml",
                "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
    }

    private static String row(Object... values) {
        StringBuilder row = new StringBuilder("<row>");
        for (Object value : values) {
            row.append(
                    value == null
                            ? "<c/>"
                            : value instanceof String
                                    ? "<c t='inlineStr'><is><t>" + value + "</t></is></c>"
                                    : "<c><v>" + value + "</v></c>");
        }
        return row + "</row>";
    }

    private Pipeline noting(Source source) {
        return Pipeline.from(source).with(Settings.defaults().withNotices(notices::add));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>1E3</v></c>                         | int64     | 1000
            <c><v>9007199254740993</v></c>            | int64     | 9007199254740993
            <c><v>0.10000000000000001</v></c>         | float64   | 0.1
            <c s='5'><f>1+1</f><v>2.5</v></c>         | float64   | 2.5
            <c t='b'><f>1=1</f><v>1</v></c>           | bool      | true
            <c t='s'><v>0</v></c>                     | string    | 01067
            <c t='str'><f>A1</f><v>2026-01-05</v></c> | string    | 2026-01-05
            <c s='4'><v>1067</v></c>                  | string    | 01067
            <c s='1'><v>46027</v></c>                 | date      | 2026-01-05
            <c s='1'><v>59</v></c>                    | date      | 1900-02-28
            <c s='1'><v>60</v></c>                    | int64     | 60
            <c s='1'><v>61</v></c>                    | date      | 1900-03-01
            <c s='1'><v>46027.5</v></c>               | timestamp | 2026-01-05T12:00:00
            <c s='2'><v>46027.3333333333</v></c>      | timestamp | 2026-01-05T08:00:00
            <c t='d'><v>2026-01-05T08:00:00</v></c>   | timestamp | 2026-01-05T08:00:00
            <c s='3'><v>0.75</v></c>                  | time      | 18:00:00
            <c s='6'><v>1.5</v></c>                   | duration  | PT36H
            """)
    void cellAndItsFormatGiveTheType(String cell, String type, String value) throws IOException {
        Column column = workbook(row("v") + "<row>" + cell + "</row>").getCol("v");

        assertThat(column.type()).hasToString(type);
        assertThat(column.text(0)).isEqualTo(value);
    }

    @Test
    void oldMacsCountFrom1904() throws IOException {
        properties = "<workbookPr date1904='1'/>";

        assertRows(workbook(row("v") + "<row><c s='1'><v>0</v></c></row>"), "v\n1904-01-01\n");
    }

    @Test
    void runsAreJoinedAndUnescaped() throws IOException {
        assertThat(workbook(row("v") + "<row><c t='s'><v>1</v></c></row>")
                        .getCol("v")
                        .text(0))
                .isEqualTo("a\r_x0041_");
    }

    @Test
    void typeFitsEveryCell() throws IOException {
        Xlsx sheet = workbook(row("a", "b", "c", "c") + row(1, 1, 9007199254740993L, "") + row(2.5, "n/a", 0.5, 3));

        assertThat(sheet.schema()).hasToString("[a: float64, b: string, c: string, c_2: int64]");
        assertRows(noting(sheet).select("a", "b", "c_2"), "a,b,c_2\n1.0,1,\n2.5,n/a,3\n");
        assertThat(notices).anyMatch(notice -> notice.contains("\"n/a\" in cell B3"));
        assertThat(sheet.nullText("n/a").schema().field(1).type()).isEqualTo(Type.INT64);
        assertThatThrownBy(sheet.type("b", Type.INT8)::memCopy)
                .hasMessageContainingAll("a.xlsx, cell B3", "not an int8");
        assertRows(noting(sheet.type("b", Type.INT8)).head(1).select("b"), "b\n1\n");
        Contract.checkSource(sheet);
    }

    @Test
    void lastRowCountsThoughItHoldsOnlyAnError() throws IOException {
        Xlsx sheet = workbook(row("v") + row(1) + "<row><c t='e'><v>#N/A</v></c></row>" + row((Object) null));

        assertRows(noting(sheet).aggregate("n = count()", "known = count(v)"), "n,known\n2,1\n");
    }

    @Test
    void headerThatNamesFewColumnsIsTold() throws IOException {
        noting(workbook(row("Report") + row("Printed", 2026) + row("a", "b", "c") + row(1, 2, 3)))
                .memCopy();

        assertThat(notices).anyMatch(notice -> notice.endsWith("only 1 of 3 columns. To choose, use skip(N)."));
    }

    @Test
    void whatIsLeftOutIsTold() throws IOException {
        Xlsx sheet = workbook(row("Report") + row() + row(null, "k", "v") + row(null, "a", 1) + row()
                + "<row r='9'><c r='B9' t='e'><f>1/0</f><v>#DIV/0!</v></c><c><v>2</v></c></row>"
                + "<row><c r='B10' t='str'><v>Total</v></c><c><f>SUM(C4:C9)</f></c></row>");

        assertRows(noting(sheet), "k,v\na,1\n,2\nTotal,\n");
        assertThat(String.join("\n", notices))
                .contains("\"Report\" above it", "from row 5", "B9 (#DIV/0!)", "from C10", "skipFooter(1)");
        assertThat(sheet.skipFooter(1).keepEmptyRows().memCopy().numObs()).isEqualTo(6);
        assertThat(sheet.skip(0).schema().names()).containsExactly("Report", "column_2", "column_3");
        assertRows(sheet.sheet("Old"), "old\n1\n");
    }

    @Test
    void sharedStringsBeyondTheBudgetWaitOnDisk() throws IOException {
        int count = 10_000;
        String padding = "x".repeat(200);
        strings = IntStream.range(0, count)
                .mapToObj(index -> "<si><t>" + index + padding + "</t></si>")
                .collect(Collectors.joining());
        Xlsx sheet = workbook(IntStream.range(0, count)
                .mapToObj(index -> "<row><c t='s'><v>" + (count - 1 - index) + "</v></c></row>")
                .collect(Collectors.joining()));

        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Pipeline.from(sheet.noHeader())
                .with(Settings.defaults().withMemory(1 << 20))
                .into(LinesSink.to(out, "out"));

        assertThat(out.toString(StandardCharsets.UTF_8).lines())
                .isEqualTo(IntStream.range(0, count)
                        .mapToObj(index -> (count - 1 - index) + padding)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <row><c><v>x</v></c></row>             | cell A2 cannot hold "x"
            <row><c t='s'><v>2</v></c></row>       | cell A2 cannot hold "2"
            <row r='1'/>                           | row 1 is out of order
            <row><c r='B2'/><c r='A2'/></row>      | cell A2 is out of order
            <row><c r='XFE2'/></row>               | cell XFE2 is out of order or range
            <row><c><v>&unknown;</v></c></row>     | is damaged
            <row>                                  | is damaged
            """)
    void malformedSheetIsRefused(String rows, String problem) throws IOException {
        assertThatThrownBy(workbook(row("v") + rows)::memCopy)
                .isInstanceOf(DstreamException.class)
                .hasMessageContainingAll("a.xlsx", problem);
    }

    @Test
    void changedOrDamagedFileIsReadAnew() throws IOException {
        Xlsx sheet = workbook(row("v") + row(1));
        assertRows(sheet, "v\n1\n");

        workbook(row("w") + row(123.45));
        assertRows(sheet, "w\n123.45\n");

        Archives.damage(file, "123.45", "123.460");
        assertThatThrownBy(sheet::memCopy).hasMessageContaining("damaged");
        Archives.zip(file, "a.csv", "v\n");
        assertThatThrownBy(sheet::memCopy).hasMessageContaining("not an xlsx workbook");
    }
}
