package io.dstream.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValueParserTest {
    private static final class Cells {
        private final ValueParser parser;
        private final ColumnBuffer buffer;

        Cells(String type) {
            parser = new ValueParser(Type.parse(type));
            buffer = ColumnBuffer.of(Type.parse(type));
        }

        /** Returns the value of a cell that lies between others, or "refused". */
        @Nullable
        Object read(String cell) {
            byte[] bytes = ("[[" + cell + "\"]]").getBytes(UTF_8);
            return parser.append(bytes, 2, bytes.length - 3, buffer)
                    ? buffer.column().getObject(buffer.size() - 1)
                    : "refused";
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[007]", "[+1]", "[1.]", "[1,]", "[1 2]", "[1", "[1]]", "[1][2]", "[1] x", "[[1]]", "{}", "1", " ",
                "[\"1"
            })
    void cellThatIsNotJsonOfTheTypeIsRefusedAndDoesNotSpoilTheNext(String cell) {
        Cells cells = new Cells("list<int64>");

        assertThat(cells.read("[1]")).isEqualTo(List.of(1L));
        assertThat(cells.read(cell)).isEqualTo("refused");
        assertThat(cells.read(" [ 2, -3 ]\n")).isEqualTo(List.of(2L, -3L));
        assertThat(cells.read("null")).isNull();
    }

    @Test
    void stringsAreUnescapedButHalfACharacterIsRefused() {
        Cells cells = new Cells("list<string>");

        assertThat(cells.read("[\"é\", \"\", \"a\\\"\\n\\u00e9\\ud83d\\ude00\"]"))
                .isEqualTo(List.of("é", "", "a\"\né😀"));
        assertThat(cells.read("[\"\\ud83d\"]")).isEqualTo("refused");
        assertThat(cells.read("[1]")).isEqualTo("refused");
    }

    @Test
    void floatsMayBeNotFiniteWithOrWithoutQuotes() {
        assertThat(new Cells("list<float64>").read("[NaN, \"NaN\", -Infinity, -0.0, 1e3]"))
                .isEqualTo(List.of(Double.NaN, Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 1000.0));
    }

    @Test
    void cellsOfEveryLengthAroundTheParsersBufferAreRead() {
        Cells cells = new Cells("list<record<n: int64, s: string>>");
        for (int padding = 0; padding < 40; padding++) {
            String json = LongStream.range(0, 1000)
                    .mapToObj(n -> "{\"n\":" + n + ",\"s\":\"v" + n + "\"}")
                    .collect(Collectors.joining(",", "", "]"));

            cells.read("[" + " ".repeat(padding) + json);

            assertThat(cells.buffer.column().text(padding)).isEqualTo("[" + json);
        }
    }
}
