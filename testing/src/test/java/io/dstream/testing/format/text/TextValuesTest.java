package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What CSV and JSON Lines make of values, where that depends on the steps that follow or is the same for both. */
class TextValuesTest {
    /** More than is surveyed for the first rows. */
    private static final int LARGE = 9 << 20;

    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path folder;

    private DataFrame run(Source source, UnaryOperator<Pipeline> steps) {
        notices.clear();
        return steps.apply(Pipeline.from(source).with(Settings.defaults().withNotices(notices::add)))
                .memCopy();
    }

    private String read(Source source) {
        return show(run(source, all -> all));
    }

    private static String show(DataFrame frame) {
        return IntStream.range(0, (int) frame.numObs())
                .mapToObj(frame.column("v")::text)
                .collect(Collectors.joining(" | ", frame.column("v").type() + ": ", ""));
    }

    private static Jsonl json(String... values) {
        return Jsonl.parse(Arrays.stream(values)
                .map(value -> "{\"v\":" + value.replace('\'', '"') + "}\n")
                .collect(Collectors.joining()));
    }

    private void assertNotice(String... parts) {
        assertThat(notices).singleElement().asString().contains(parts);
    }

    @Test
    void clockReadingsInTextAreNamedOnlyInAnOrder() {
        List<UnaryOperator<Pipeline>> orders = List.of(
                rows -> rows.sort("v"),
                rows -> rows.filter("v > '9:45'"),
                rows -> rows.aggregate("last = max(v)"),
                rows -> rows.mutate("w = v").sort("w"),
                rows -> rows.mutate("w = least(v, '10:00')"));
        for (Source source : List.of(Csv.parse("v\n9:30\n10:05\n"), json("'9:30'", "'10:05'"))) {
            run(source, rows -> rows.filter("v = '9:30'"));
            assertThat(notices).isEmpty();
            for (UnaryOperator<Pipeline> order : orders) {
                run(source, order);
                assertNotice("\"v\"", "type(");
            }
        }
    }

    @Test
    void paddedReadingsOrderRightlyAmongThemselves() {
        Csv padded = Csv.parse("v\n09:30\n10:05\n");

        run(padded, rows -> rows.sort("v").filter("v > '09:45'"));
        assertThat(notices).isEmpty();
        run(padded, rows -> rows.filter("v > '9:45'"));
        assertNotice("type(");
    }

    @Test
    void jsonHasTheDecimalsAndTimesOfCsv() {
        assertThat(read(json("0.123456789012345678901", "2", "1e-3")))
                .isEqualTo(
                        "decimal(38,21): 0.123456789012345678901 | 2.000000000000000000000 | 0.001000000000000000000");
        assertThat(read(json("[1.0000000000000001]"))).isEqualTo("list<decimal(38,16)>: [1.0000000000000001]");
        assertThat(read(json("0.30000000000000004", "0.10000000000000001")))
                .isEqualTo("float64: 0.30000000000000004 | 0.1");
        assertThat(read(json("'9:30:00'", "null"))).isEqualTo("time: 09:30:00 | null");
        assertThat(read(json("'2026-01-01T24:00'", "'9999-12-31T23:59:59.9999999'")))
                .isEqualTo("timestamp: 2026-01-02T00:00:00 | 9999-12-31T23:59:59.999999");
        assertThat(notices).isEmpty();

        assertThat(read(json("'2026-01-01T00:00:00.1234567'", "'9999-12-31T23:59:59.9999999'")))
                .isEqualTo("timestamp: 2026-01-01T00:00:00.123456 | 9999-12-31T23:59:59.999999");
        assertNotice("microsecond");
        assertThat(read(json("12345678901234567.89", "'NaN'"))).isEqualTo("string: 12345678901234567.89 | NaN");
        assertNotice("type(");
    }

    @Test
    void quotedAmountsAreNamedAndQuotedDigitsOnlyInAnOrder() {
        assertThat(read(json("'3.75'", "''", "'10'"))).isEqualTo("string: 3.75 |  | 10");
        assertNotice("\"v\"", "in quotes", "type(");
        read(json("'9'", "'10'"));
        assertThat(notices).isEmpty();
        run(json("'9'", "'10'"), rows -> rows.sort("v"));
        assertNotice("in quotes");
        run(json("'01067'", "'10115'"), rows -> rows.sort("v"));
        assertThat(notices).isEmpty();
        assertThat(read(json("'3.75'").type("v", Type.FLOAT64))).isEqualTo("float64: 3.75");
        assertThat(notices).isEmpty();
    }

    @Test
    void jsonReadsDatesByAPattern() {
        Jsonl days = json("'14/01/2026'", "null", "'2/2/2026'");
        String dates = "date: 2026-01-14 | null | 2026-02-02";

        assertThat(read(days.dateFormat("d/M/yyyy"))).isEqualTo(dates);
        assertThat(read(days.dateFormat("V", "%d/%m/%Y"))).isEqualTo(dates);
        assertThat(read(days.dateFormat("d/M/yyyy").type("v", Type.DATE).onlyDeclared()))
                .isEqualTo(dates);
        assertThat(read(json("{'on':['14/01/2026']}").dateFormat("d/M/yyyy")))
                .isEqualTo("record<on: list<date>>: {\"on\":[\"2026-01-14\"]}");
        assertThat(read(json("20260114").dateFormat("v", "yyyyMMdd"))).isEqualTo("date: 2026-01-14");
        assertThat(read(json("'2026-02-03'").dateFormat("d/M/yyyy"))).isEqualTo("date: 2026-02-03");
        assertThatThrownBy(() -> read(days.dateFormat("v", "M/d/yyyy")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("line 1", "14/01/2026");
        run(days, rows -> rows.sort("v"));
        assertNotice("dateFormat(");
        run(json("'23 Sep 2021'", "'Oct 4, 2021 10:00'"), rows -> rows.sort("v"));
        assertNotice("dateFormat(");
    }

    @Test
    void theFirstRowsOfASmallFileAreThoseOfAFullRead() throws IOException {
        Csv csv = Csv.read(file("k;v\n" + "a;1.200\n".repeat(40_000) + "b;3,5\n"));
        Jsonl jsonl = Jsonl.read(file("{\"v\":1.10}\n".repeat(20_000) + "{\"v\":\"1.10.2\"}\n"));

        assertThat(show(run(csv, rows -> rows.head(1)))).isEqualTo("float64: 1200.0");
        assertThat(notices).isEmpty();
        assertThat(show(run(jsonl, rows -> rows.head(1)))).isEqualTo("string: 1.10");
    }

    @Test
    void theFirstRowsOfALargeFileSayWhatCouldDiffer() throws IOException {
        run(large("k\tv\n", "a\t1.200\n"), rows -> rows.head(1));
        assertNotice("\"v\"", "head", "other values");
        run(large("k,v\n", "a,1.10\n"), rows -> rows.head(1));
        assertNotice("\"v\"", "keep \"1.10\" as text");
        run(Jsonl.read(file("{\"v\":1.10}\n".repeat(LARGE / 10))), rows -> rows.head(1));
        assertNotice("\"v\"", "head");

        assertRows(
                run(large("k,n,v,d\n", "a,7,1.25,2026-01-31\n"), rows -> rows.head(1)),
                "k,n,v,d\na,7,1.25,2026-01-31\n");
        assertThat(notices).isEmpty();
    }

    private Csv large(String header, String row) throws IOException {
        return Csv.read(file(header + row.repeat(LARGE / row.length())));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "rows", ".txt"), text);
    }
}
