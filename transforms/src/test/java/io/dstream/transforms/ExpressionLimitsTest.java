package io.dstream.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Type;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionLimitsTest {
    private static Column compute(String expression, Object... texts) {
        return Pipeline.from(DataFrame.builder()
                        .add("s", Column.of(Type.STRING, texts))
                        .build())
                .mutate("y = " + expression)
                .getCol("y");
    }

    @Test
    void patternThatBacktracksWithoutEndNamesItsRow() {
        assertThatThrownBy(() -> compute("matches(s, '(.*a){20}(?=b)')", "b", "a".repeat(60)))
                .hasMessageContainingAll("row 2", "backtracks too much");
    }

    @Test
    void soDoesOneThatBacktracksWithoutReadingText() {
        assertThatThrownBy(() -> compute("matches(s, '" + "(|)".repeat(60) + "(?!)')", ""))
                .hasMessageContaining("backtracks too much");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^(a)\\)$",
                "^a[])]$",
                "[^)(]$",
                "\\Qa)\\E$",
                "(?i)^A\\)",
                "(?<=a)\\)",
                "^(a)\\1",
                "(?x)^a#)",
                "\\c)"
            })
    void countingStepsChangesNoAnswer(String pattern) {
        for (String text : List.of("a)", "aa", "a?", "a=", "a(", "i", "")) {
            assertThat(compute("matches(s, '" + pattern + "')", text).text(0))
                    .as(text)
                    .isEqualTo(Boolean.toString(
                            Pattern.compile(pattern).matcher(text).find()));
        }
    }

    @Test
    void hugePatternsAreRefused() {
        assertThatThrownBy(() -> compute("matches(s, '" + "a".repeat(20_001) + "')", "a"))
                .hasMessageContaining("more than 20000 characters");
        assertThatThrownBy(() -> compute("parse_date(s, '" + "[".repeat(50_000) + "dd/MM/yyyy')", "a"))
                .hasMessageContaining("too long for a date pattern");
    }

    @Test
    void chainOfListsStopsShortOfTheStack() {
        String list = "cast(s as list<int64>)";

        assertThat(compute(list + (" + " + list).repeat(300), "[1,2]").text(0)).isEqualTo("[301,602]");
        assertThatThrownBy(() -> compute(list + (" + " + list).repeat(301), "[1,2]"))
                .hasMessageContaining("more than 300 operators between lists");
    }

    @Test
    void rowsThatOutgrowTheirLaneKeepTheirOrderAndTheirFirstFailure() {
        Object[] lengths = IntStream.range(0, 3000)
                .mapToObj(row -> row == 2500 ? "bad" : row % 500 == 7 ? "2000000" : Integer.toString(row))
                .toArray();
        Pipeline padded = Pipeline.from(DataFrame.builder()
                        .add("s", Column.of(Type.STRING, lengths))
                        .build())
                .with(Settings.defaults().withMemory(4 << 20))
                .mutate("n = length(lpad('', try_cast(s as int64)))");

        assertThat(padded.filter("n::text = s").getCol("s").asStrings().toArray())
                .containsExactly(
                        Arrays.stream(lengths).filter(s -> !s.equals("bad")).toArray(String[]::new));
        assertThatThrownBy(() -> padded.mutate("m = lpad('', s::int64)")
                        .aggregate("count(m)")
                        .getCol("count(m)"))
                .hasMessageContainingAll("row 2501", "bad");
    }

    @Test
    void hugeTypeIsCutShortInAMessage() {
        assertThatThrownBy(() -> compute("cast(s as record<" + "a".repeat(5000) + ": int8>)", "x"))
                .message()
                .contains("is not a record<aaa")
                .hasSizeLessThan(1000);
    }
}
