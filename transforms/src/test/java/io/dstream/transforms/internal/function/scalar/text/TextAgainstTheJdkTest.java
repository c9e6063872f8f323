package io.dstream.transforms.internal.function.scalar.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextAgainstTheJdkTest {
    @Test
    void everyCharacterChangesItsCase() {
        String[] texts = IntStream.range(0, 0x20000)
                .filter(codePoint -> Character.getType(codePoint) != Character.SURROGATE)
                .mapToObj(codePoint -> "aÉ" + Character.toString(codePoint) + "éB")
                .toArray(String[]::new);

        check(texts, "lower(s)", text -> text.toLowerCase(Locale.ROOT));
        check(texts, "upper(s)", text -> text.toUpperCase(Locale.ROOT));
    }

    @Test
    void textOfAnyLengthSplitsAtOneByte() {
        check(randomTexts(" ,!aà中", 150), "split(s, ' ')", text -> List.of(text.split(" ", -1)));
    }

    @Test
    void rowsThatAreNullOrGuardedLeaveTheirNeighboursAlone() {
        String[] texts = randomTexts(" aÉ中ßΣ，", 40);
        for (int row = 0; row < texts.length; row += 7) {
            texts[row] = null;
        }
        Map<String, Function<String, Object>> functions = Map.of(
                "lower(s)", text -> text.toLowerCase(Locale.ROOT),
                "upper(s)", text -> text.toUpperCase(Locale.ROOT),
                "replace(s, 'a', 'b')", text -> text.replace('a', 'b'),
                "concat(s, '-', s)", text -> text + "-" + text,
                "split(s, ' ')", text -> List.of(text.split(" ", -1)));

        functions.forEach((call, function) -> check(
                texts,
                "case when length(s) > 9 then " + call + " end",
                text -> text != null && text.length() > 9 ? function.apply(text) : null));
    }

    @Test
    void textSplitsWhereverTheLastRowEnds() {
        for (int length = 0; length < 130; length++) {
            check(new String[] {",", "a".repeat(length)}, "split(s, ',')", text -> List.of(text.split(",", -1)));
        }
    }

    @Test
    void aPatternWithSeveralLiteralsNeedsThemAllInOrder() {
        for (String pattern : List.of("ab.*ba", "aa.bb.?ab.*cc.ca", "é.+abc")) {
            check(
                    randomTexts("abcé", 60),
                    "matches(s, '" + pattern + "')",
                    text -> Pattern.compile(pattern).matcher(text).find());
        }
    }

    @Test
    void likeWithAConstantPatternAgreesWithItsRegularExpression() {
        for (String pattern : List.of(
                "%", "%%", "a%", "%éa", "%ab%", "%ab%ba%", "%aa%%aa%é%", "a%b", "a%b%", "%a%b", "%a_b%", "ab", "")) {
            String regex = pattern.replace("%", ".*").replace('_', '.');
            check(randomTexts("abé", 12), "s like '" + pattern + "'", text -> text.matches(regex));
            check(randomTexts("aBÉ", 12), "s ilike '" + pattern + "'", text -> text.matches("(?iu)" + regex));
        }
    }

    @Test
    void lengthCountsCodePoints() {
        check(randomTexts("aé中", 30), "length(s)", text -> (long) text.length());
    }

    @Test
    void aCharacterInBracketsIsFound() {
        for (String pattern : List.of("a[?]", "[.][?]a", "a[.]?b", "a[.?]b", "a[^a]", "[a][|]b")) {
            check(
                    randomTexts("ab.?|", 8),
                    "matches(s, '" + pattern + "')",
                    text -> Pattern.compile(pattern).matcher(text).find());
        }
    }

    @Test
    void printfRoundsAFloatByItsExactValueAndADecimalHalfUp() {
        String[] texts = IntStream.range(0, 4000)
                .mapToObj(thousandths -> BigDecimal.valueOf(thousandths, 3).toString())
                .toArray(String[]::new);

        for (int places : new int[] {0, 1, 2, 3, 15}) {
            String call = "printf('%." + places + "f', cast(s as ";
            check(
                    texts,
                    call + "float64))",
                    text -> new BigDecimal(Double.parseDouble(text))
                            .setScale(places, RoundingMode.HALF_EVEN)
                            .toPlainString());
            check(
                    texts,
                    call + "decimal(9,3)))",
                    text -> new BigDecimal(text)
                            .setScale(places, RoundingMode.HALF_UP)
                            .toPlainString());
        }
    }

    private static String[] randomTexts(String alphabet, int longest) {
        Random random = new Random(1);
        return Stream.generate(() -> random.ints(random.nextInt(longest), 0, alphabet.length())
                        .mapToObj(index -> alphabet.substring(index, index + 1))
                        .collect(Collectors.joining()))
                .limit(2000)
                .toArray(String[]::new);
    }

    private static void check(String[] texts, String expression, Function<String, Object> expected) {
        Column results = Pipeline.from(DataFrame.builder().add("s", texts).build())
                .mutate("s = " + expression)
                .getCol("s");

        assertThat(IntStream.range(0, texts.length)
                        .filter(row -> !Objects.equals(expected.apply(texts[row]), results.getObject(row)))
                        .mapToObj(row -> texts[row]))
                .isEmpty();
    }
}
