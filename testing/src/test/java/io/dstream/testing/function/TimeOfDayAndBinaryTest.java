package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeOfDayAndBinaryTest {
    private static final byte[] NOT_UTF8 = {0, (byte) 0xFF, '\n'};

    @TempDir
    Path folder;

    private static Pipeline declared(Mode mode, Type type, String... values) {
        return mode.from(Csv.parse("v\n" + String.join("\n", values) + "\n").type("v", type));
    }

    @EveryMode
    void timesWithoutSecondsAreReadOnlyWhenDeclared(Mode mode) {
        Pipeline times = declared(mode, Type.TIME, "10:05:00.5", "9:30", "12:00 AM", "12:15pm", "NA", "1:02:03 PM");

        assertRows(times, "v\n10:05:00.5\n09:30:00\n00:00:00\n12:15:00\n\n13:02:03\n");
        assertThat(mode.csv("v\n10:05\n").schema().field("v").type()).isEqualTo(Type.STRING);
        assertThat(mode.csv("v\n10:05:00\n").schema().field("v").type()).isEqualTo(Type.TIME);
    }

    @EveryMode
    void textThatIsNoValueOfTheDeclaredTypeNamesItsLine(Mode mode) {
        for (String bad : new String[] {"24:01", "10:60", "13:00 PM", "10:00Z", "10", "10:00:00.0000001"}) {
            assertThatThrownBy(declared(mode, Type.TIME, "10:00", bad)::memCopy).hasMessageContainingAll("line 3", bad);
        }
        for (String bad : new String[] {"00ff", "\\x0", "\\xfg", "\\xé"}) {
            assertThatThrownBy(declared(mode, Type.BINARY, "\\xAb", bad)::memCopy)
                    .hasMessageContainingAll("line 3", bad);
        }
    }

    @EveryMode
    void timesDifferByDurationsAndStayWithinTheDay(Mode mode) {
        Pipeline times = declared(mode, Type.TIME, "10:00", "23:30");

        assertRows(times.diffChunk("v", 1), "v,v_d1\n23:30:00,PT13H30M\n");
        assertRows(
                times.mutate("since = v - '09:00'", "early = v - '1h'", "late = v > '12:00'")
                        .drop("v"),
                "since,early,late\nPT1H,09:00:00,false\nPT14H30M,22:30:00,true\n");
        assertRows(times.aggregate("mean = mean(v)"), "mean\n16:45:00\n");
        assertRows(times.filter(Expr.col("v").eq(LocalTime.of(10, 0))), "v\n10:00:00\n");
        assertThatThrownBy(times.mutate("v = v + '30m'")::memCopy).hasMessageContainingAll("row 2", "overflows time");
        assertThatThrownBy(times.aggregate("total = sum(v)")::memCopy).isInstanceOf(TypeException.class);
    }

    @EveryMode
    void binaryConvertsToTextOnlyIfItIsUtf8(Mode mode) {
        Pipeline bytes = mode.from(Typed.column(Type.BINARY, new byte[] {(byte) 0xC3, (byte) 0xA9}, null, NOT_UTF8));

        assertRows(bytes.convertOrNull("v", Type.STRING), "v\né\n\n\n");
        assertThatThrownBy(bytes.convert("v", Type.STRING)::memCopy).hasMessageContainingAll("row 3", "\\x00ff0a");
        assertRows(bytes.filter("v = cast('é' as binary)"), "v\n\\xc3a9\n");
        assertRows(bytes.filter(Expr.col("v").eq(NOT_UTF8)).mutate("v = to_hex(v)"), "v\n00ff0a\n");
        assertRows(bytes.aggregate("low = min(v)", "high = max(v)"), "low,high\n\\x00ff0a,\\xc3a9\n");
        assertThatThrownBy(bytes.filter("v = from_hex('0')")::memCopy).hasMessageContaining("hexadecimal");
    }

    @Test
    void aReportSpellsBytesAndTellsThemFromText() {
        DataFrame bytes = Typed.column(Type.BINARY, new byte[] {'a'});

        assertThat(EqualReport.of(bytes, Typed.column(Type.BINARY, NOT_UTF8)).toString())
                .contains("\\x61", "\\x00ff0a");
        assertThat(EqualReport.of(bytes, Typed.column(Type.STRING, "a")).equal())
                .isFalse();
    }

    @EveryMode
    void everyTypeSurvivesCsv(Mode mode) {
        assertSurvivesCsv(mode, Typed.everyType("LM-H"));
    }

    @EveryMode
    void anyBytesSurviveCsv(Mode mode) throws IOException {
        Random random = new Random(1);
        Object[] values = new Object[100];
        for (int row = 0; row < values.length; row++) {
            byte[] value = new byte[row % 40];
            random.nextBytes(value);
            values[row] = value;
        }

        assertThat(Files.readAllLines(assertSurvivesCsv(mode, Typed.column(Type.BINARY, values))))
                .startsWith("v", "\\x");
    }

    private Path assertSurvivesCsv(Mode mode, DataFrame frame) {
        Path file = folder.resolve("table.csv");
        mode.from(frame).into(CsvSink.to(file));
        Csv csv = Csv.read(file);
        for (Field field : frame.schema().fields()) {
            csv = csv.type(field.name(), field.type());
        }
        assertSameRows(mode.from(csv), frame);
        return file;
    }
}
