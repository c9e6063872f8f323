package io.dstream.testing.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.table.TableSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class TableSinkTest {
    private static String print(Source source, int width) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        source.into(TableSink.to(out, width));
        return out.toString(StandardCharsets.UTF_8);
    }

    @EveryMode
    void numbersAlignRightAndTextLeftInTheirTrueTypes(Mode mode) {
        assertThat(print(mode.csv("city,n\n東京,1\n\"\",\n,2\ne\u0301,3\n\" x\",2.75\n"), 80))
                .isEqualTo("""
                city          n
                string  float64
                ------  -------
                東京        1.0
                ""
                            2.0
                e\u0301           3.0
                " x"       2.75
                5 rows
                """);
    }

    @EveryMode
    void onlyTheFirstRowsAreShownButAllAreCounted(Mode mode) {
        String table = print(mode.from(Typed.everyType("L".repeat(100))).select("n"), 80);

        assertThat(table)
                .endsWith("   38\n   39\n100 rows, the first 40 shown\n")
                .hasLineCount(44);
    }

    @Test
    void longFloatsAreRoundedButKeepTheirUnitsAndCents() {
        Source table = Csv.parse("""
                        v,text
                        0.30000000000000004,0.30000000000000004
                        -1.2345678901234e-27,a
                        0.000123456789,a
                        12345678.9062,a
                        1.23456789012e25,a
                        40.712776,a
                        -inf,a
                        """).type("v", Type.FLOAT64);

        assertThat(print(table, 80)).isEqualTo("""
                           v  text
                     float64  string
                ------------  -------------------
                    0.300000  0.30000000000000004
                -1.23457e-27  a
                 0.000123457  a
                 12345678.91  a
                 1.23457e+25  a
                   40.712776  a
                   -Infinity  a
                7 rows; floats are rounded
                """);
        assertThat(Pipeline.from(table).memCopy().toString()).contains("12345678.9062");
    }

    @Test
    void describeShowsTheRangeOfFloatsRoundedAndThatOfTextWhole() {
        Source table = Csv.parse("v,text\n0.1234567890123,0.1234567890123\n2.7182818284,a\n");

        assertThat(print(Pipeline.from(table).describe().select("type", "min", "max"), 80))
                .contains("float64  0.123457         2.71828\n", "string   0.1234567890123  a\n");
    }

    @Test
    void floatsLoseTwoMoreDigitsOnlyToMakeRoomForAColumn() {
        Source table = Csv.parse("p,n\n0.000123456789,1\n").type("p", Type.FLOAT64);

        assertThat(print(table, 18)).contains("0.000123457      1\n");
        assertThat(print(table, 16)).contains("0.0001235      1\n");
        assertThat(print(table, 15)).contains("0.000123457\n", "no room for n");
    }

    @Test
    void columnsThatDoNotFitAreNamed() {
        Source source = Csv.parse("a,b,c,d\n1,2,3,4\n");

        assertThat(print(source, 12))
                .isEqualTo("    a      b\nint64  int64\n-----  -----\n    1      2\n1 row; no room for c, d\n");
        assertThat(print(source, 1)).endsWith("    1\n1 row; no room for b, c, d\n");
    }

    @Test
    void textIsCutShortAndCannotDriveTheTerminal() {
        DataFrame frame = DataFrame.builder()
                .add("a\033[2J", Type.STRING, "b\r\n\u009b", "x".repeat(41))
                .build();

        assertThat(print(frame, 80).lines())
                .containsExactly(
                        "a\\u001b[2J", "string", "-".repeat(40), "b\\r\\n\\u009b", "x".repeat(37) + "...", "2 rows");
    }
}
