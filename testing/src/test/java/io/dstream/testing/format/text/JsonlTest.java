package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Monitor;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.InterchangeTables;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonlTest {
    /** So little that a block holds a few lines. */
    private static final Settings TIGHT =
            Settings.defaults().withMemory(1 << 20).withThreads(3).withNotices(notice -> {});

    @TempDir
    Path folder;

    /** Single quotes stand for double ones. */
    private static Jsonl lines(String text) {
        return Jsonl.parse(text.replace('\'', '"'));
    }

    private static String written(Source table) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Pipeline.from(table).with(TIGHT).into(JsonlSink.to(out, "out"));
        return out.toString(StandardCharsets.UTF_8).replace('"', '\'');
    }

    @EveryMode
    void keysBecomeColumnsInOrderOfAppearance(Mode mode) {
        Jsonl source = lines("""
                {'id': 1, 'tags': ['a', null], 'at': {'x': 1}}
                {'at': {'y': 'é\\n\\ud83d\\udc22', 'x': 2.5}, 'id': 2, 'tags': []}
                {'late': true, 'at': null}
                {}
                """).chunkSize(mode.chunkSize());
        Pipeline table = Pipeline.from(source).with(mode.settings());

        assertThat(table.schema())
                .hasToString("[id: int64, tags: list<string>, at: record<x: float64, y: string>, late: bool]");
        assertThat(written(table)).isEqualTo("""
                {'id':1,'tags':['a',null],'at':{'x':1.0,'y':null},'late':null}
                {'id':2,'tags':[],'at':{'x':2.5,'y':'é\\n🐢'},'late':null}
                {'id':null,'tags':null,'at':null,'late':true}
                {'id':null,'tags':null,'at':null,'late':null}
                """);
        assertRows(table.filter("id > 1").select("id"), "id\n2\n");
        Contract.checkSource(table);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | 2.5 | float64 | 1.0 | 2.5
            -0.0 | 1E2 | float64 | -0.0 | 100.0
            9007199254740993 | -9223372036854775808 | int64 | 9007199254740993 | -9223372036854775808
            9007199254740993 | 0.5 | string | '9007199254740993' | '0.5'
            9223372036854775808 | 1 | string | '9223372036854775808' | '1'
            1e999 | 1.50 | string | '1e999' | '1.50'
            12345678901234567.89 | 1.50 | decimal(38,2) | 12345678901234567.89 | 1.50
            1e-999 | 1 | string | '1e-999' | '1'
            NaN | -Infinity | float64 | 'NaN' | '-Infinity'
            'Infinity' | 1 | float64 | 'Infinity' | 1.0
            '12' | '13' | string | '12' | '13'
            1 | 'x' | string | '1' | 'x'
            true | 1 | string | 'true' | '1'
            [1, 2] | 3 | string | '[1, 2]' | '3'
            {} | {} | string | '{}' | '{}'
            null | null | string | null | null
            [] | [[1], null] | list<list<int64>> | [] | [[1],null]
            [1, 'a'] | [] | list<string> | ['1','a'] | []
            '2026-01-02' | null | date | '2026-01-02' | null
            '2026-01-02' | '2026-01-02 10:00' | timestamp | '2026-01-02T00:00:00' | '2026-01-02T10:00:00'
            '2026-01-02T10:00:00.123456789+02:00' | null | instant(ns) | '2026-01-02T08:00:00.123456789Z' | null
            '2026-01-02T10:00Z' | '2026-01-02T10:00' | string | '2026-01-02T10:00Z' | '2026-01-02T10:00'
            '2026-01-02' | '2026-02-30' | string | '2026-01-02' | '2026-02-30'
            """)
    void typeFitsEveryValue(String first, String second, String type, String firstOut, String secondOut) {
        Jsonl source = lines("{'a':" + first + "}\n{'a': " + second + " }");

        assertThat(source.schema().field(0).type()).hasToString(type);
        assertThat(written(source)).isEqualTo("{'a':" + firstOut + "}\n{'a':" + secondOut + "}\n");
    }

    @Test
    void lateSurprisesHoldFromTheFirstRow() {
        Pipeline table = Pipeline.from(lines("{'a':1}\n".repeat(20_000) + "{'a':2.75,'b':'x'}\n"))
                .with(TIGHT);

        assertRows(table.filter("a > 0").head(1), "a,b\n1.0,\n");
        assertRows(table.aggregate("a = sum(a)", "b = count(b)"), "a,b\n20002.75,1\n");
    }

    @Test
    void surprisingTextGetsANoticeIfItIsUsed() {
        List<String> notices = new ArrayList<>();
        Pipeline table = Pipeline.from(lines("{'a':{'b':[1,'x']},'c':1}"))
                .with(Settings.defaults().withNotices(notices::add));

        table.select("c").memCopy();
        assertThat(notices).isEmpty();
        table.memCopy();
        assertThat(notices)
                .singleElement()
                .asString()
                .contains("\"a.b[]\" is text, because it holds numbers and strings");
        Pipeline.from(lines("\n")).with(table.settings()).memCopy();
        assertThat(notices).endsWith("text is empty.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void linesAreCountedAcrossBlocks(String lineEnd) {
        String sound = "\uFEFF" + ("{'a':1}" + lineEnd + " " + lineEnd).repeat(5000);

        assertRows(Pipeline.from(lines(sound)).with(TIGHT).count(), "rows\n5000\n");
        assertThatThrownBy(() -> written(lines(sound + "{'a':1,'a':2}")))
                .hasMessageStartingWith("text, line 10001: the key \"a\" occurs twice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'a':1},~{'a':2}] | an array starts here
            {~  'a': 1~} | pretty-printed
            {'a': 1~{'a': 2} | does not end on its line
            {'a': [1 | cut off
            {'a': {'b':1,'b':2}} | the key "b" occurs twice
            12 | a bare value
            {'a': 1}, | not valid JSON
            {'a': 01} | Leading zeroes
            {a: 1} | double-quote
            {'a': 'x\\ud83d'} | half of a character
            """)
    void badLineIsNamedWithItsCause(String line, String cause) {
        assertThatThrownBy(lines("{'a':0}\n" + line.replace('~', '\n'))::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("text, line 2: ")
                .hasMessageContaining(cause);
    }

    @Test
    void encodingsAreReadOrNamed() {
        assertRows(
                Jsonl.read(new ByteArrayInputStream("{\"a\":\"é\"}\r\n".getBytes(StandardCharsets.UTF_16)), "wide"),
                "a\né\n");
        Jsonl latin = Jsonl.read(
                new ByteArrayInputStream("{\"a\":\"café au lait\"}".getBytes(StandardCharsets.ISO_8859_1)), "latin");
        assertThatThrownBy(latin::memCopy).hasMessageContaining("latin, line 1: the text is not valid UTF-8");
    }

    @Test
    void limitsAreRefusedByName() {
        String manyKeys = IntStream.range(0, 100_001)
                .mapToObj(key -> "{'m':{'" + key + "':1}}\n")
                .collect(Collectors.joining());
        String sparse =
                IntStream.range(0, 1000).mapToObj(key -> "{'" + key + "':1}").collect(Collectors.joining(","));

        assertThatThrownBy(() -> written(lines("{}\n{'a':'" + "x".repeat(300_000) + "'}")))
                .hasMessageContaining("line 2: the line is longer than the limit of 256 KiB");
        assertThatThrownBy(() -> written(lines("{'a':" + "[".repeat(5000)))).hasMessageContaining("more than 100 deep");
        assertThatThrownBy(() -> written(lines("{'a':[" + sparse + "]}")))
                .hasMessageContaining("the lists of this line");
        assertThatThrownBy(lines(manyKeys)::schema).hasMessageContaining("100,000 different keys");
        assertRows(Pipeline.from(lines(manyKeys).type("m", Type.STRING)).count(), "rows\n100001\n");
        String deepest = "{'a':" + "[".repeat(99) + "1" + "]".repeat(99) + "}\n";
        assertThat(written(lines(deepest))).isEqualTo(deepest);
    }

    @Test
    void declaredTypeIsNeverChanged() {
        Jsonl source =
                lines("{'a':'7','b':[1.10],'c':1}\n\n{'a':300,'b':[2]}\n").type("b", Type.parse("list<decimal(4,2)>"));

        assertThat(written(source.type("A", Type.INT16)))
                .isEqualTo("{'a':7,'b':[1.10],'c':1}\n{'a':300,'b':[2.00],'c':null}\n");
        assertThat(written(source.onlyDeclared())).isEqualTo("{'b':[1.10]}\n{'b':[2.00]}\n");
        assertThatThrownBy(source.type("a", Type.UINT8)::memCopy)
                .hasMessageStartingWith("text, line 3, column \"a\": \"300\" is not a uint8");
        assertRows(Pipeline.from(source.type("a", Type.UINT8)).head(1).select("a"), "a\n7\n");
        assertThatThrownBy(source.type("d", Type.BOOL)::schema).hasMessageContaining("No column \"d\"");
    }

    @Test
    void filesAreOneStreamAndAreSurveyedAgainWhenTheyChange() throws IOException {
        Path plain = Files.writeString(folder.resolve("a.jsonl"), "{\"a\":1}");
        Path compressed = folder.resolve("b.jsonl.gz");
        Path empty = folder.resolve("c.jsonl.zst");
        lines("{'b':true,'a':2}").into(JsonlSink.to(compressed));
        Pipeline.from(lines("{'a':1}")).filter("a > 1").into(JsonlSink.to(empty));
        Jsonl source = Jsonl.read(plain, empty, compressed).sourceColumn("file");

        assertRows(source, "a,b,file\n1,," + plain + "\n2,true," + compressed + "\n");
        Contract.checkSource(source);
        try (Dstream rows = source.open()) {
            Files.writeString(plain, "{\"a\":1.5}");
            assertThatThrownBy(rows::reset).hasMessageContaining("changed");
        }
        assertThat(source.schema().field("a").type()).isEqualTo(Type.FLOAT64);
    }

    @Test
    void typesAreRemembered() {
        List<String> passes = new ArrayList<>();
        Settings watched = Settings.defaults().withMonitor(new Monitor() {
            @Override
            public void progress(String task, long done, long total) {
                passes.add(task);
            }
        });
        Pipeline source = Pipeline.from(Jsonl.parse("{\"a\":1}")).with(watched);

        source.memCopy();
        source.memCopy();
        assertThat(passes).containsExactly("finding types", "reading", "reading");
    }

    @Test
    void pipeCanBeReadAgain() {
        Contract.checkSource(
                Jsonl.read(new ByteArrayInputStream("{\"a\":1}\n{\"a\":2}".getBytes(StandardCharsets.UTF_8)), "stdin")
                        .chunkSize(1));
    }

    @Test
    void randomTablesComeBackUnderTheirTypes() {
        Random random = new Random(11);
        for (int rows : new int[] {0, 1, 30, 100, 400}) {
            DataFrame table = InterchangeTables.of(random, rows);
            Path file = folder.resolve("t.jsonl");
            table.into(JsonlSink.to(file));
            Jsonl back = Jsonl.read(file);
            for (Field field : table.schema().fields()) {
                back = back.type(field.name(), field.type());
            }

            InterchangeTables.assertSame(Pipeline.from(back).with(TIGHT.withMemory(8 << 20)), table);
        }
    }
}
