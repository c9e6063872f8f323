package io.dstream.transforms.internal.function.scalar.text;

import static io.dstream.expr.Expr.call;
import static io.dstream.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexAgainstTheJdkTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void randomPatternsFindTheSameMatchesAndGroups() {
        String[] texts = Stream.concat(
                        Stream.generate(() -> some(12, "", () -> pick("a", "a", "b", "B", "1", "é", "中", "\n", "—")))
                                .limit(40),
                        Stream.generate(() -> some(6, "", () -> pick("a", "ab", "b", "_", " ", "ababababb")))
                                .limit(40))
                .toArray(String[]::new);
        for (int round = 0; round < 400; round++) {
            String pattern = pick("", "", "(?i)", "(?s)") + pick("", "", "", "^")
                    + pick("", "", "", "\\b", "\\B", "ab", "aé", "(?:^|b)", "ababababa") + sequence(1) + "("
                    + some(3, "|", () -> sequence(2)) + ")" + sequence(1) + pick("", "", "$", "|b$", "\\b");
            assertSameMatches(pattern, texts);
        }
    }

    @Test
    void anyNumberOfAlternativeTextsFindTheSameMatches() {
        Supplier<String> letter = () -> pick("a", "b", "c", "é", " ");
        String[] texts = Stream.generate(() -> some(40, "", letter)).limit(50).toArray(String[]::new);
        for (int round = 0; round < 100; round++) {
            String start = pick("", "a", "bc", "éa");
            String words = some(random.nextBoolean() ? 4 : 40, "|", () -> start + letter.get() + some(4, "", letter));
            assertSameMatches(pick("", "\\b") + "(" + words + ")" + pick("", "+c", "?c", "$", "|^c", "|cc"), texts);
        }
    }

    private static void assertSameMatches(String pattern, String[] texts) {
        DataFrame results = Pipeline.from(DataFrame.builder().add("s", texts).build())
                .mutate("found", call("matches", col("s"), pattern))
                .mutate("whole", call("regexp_extract_all", col("s"), pattern))
                .mutate("group", call("regexp_extract_all", col("s"), pattern, 1))
                .memCopy();

        for (int row = 0; row < texts.length; row++) {
            List<MatchResult> expected =
                    Pattern.compile(pattern).matcher(texts[row]).results().toList();
            assertThat(List.of(
                            results.column("found").getObject(row),
                            results.column("whole").getObject(row),
                            results.column("group").getObject(row)))
                    .as("%s in %s", pattern, texts[row])
                    .containsExactly(
                            !expected.isEmpty(),
                            expected.stream().map(MatchResult::group).toList(),
                            expected.stream().map(match -> match.group(1)).toList());
        }
    }

    @Test
    void boundariesBeyondAsciiAreThoseOfTheJdk() {
        for (String text : List.of("café—ñu 中a", "e\u0301a \u0301b", "a\u00a0𝒜b_ ٣")) {
            assertThat(replace(text, "\\b(.)")).isEqualTo(text.replaceAll("\\b(.)", "<$1>"));
        }
    }

    @Test
    void aRunThatLeadsNowhereIsPassedOver() {
        assertThat(replace("ab éé ab=c é=d ==e", "([a-zé]+)=.")).isEqualTo("ab éé <ab> <é> ==e");
        assertThat(replace("ab=c ==e", "([a-z]*)=[ce]")).isEqualTo("<ab> =<>");
    }

    @Test
    void repeatsOfRepeatsDoNotBacktrackWithoutEnd() {
        assertThat(replace("a".repeat(5000), "(a+)+(a|aa)+b")).isEqualTo("a".repeat(5000));
    }

    @Test
    void anAnchorMayStandAnywhereInALinearPattern() {
        String letters = "a".repeat(5000);

        assertThat(replace(letters + " ab\n", "(a+)+(?:a|aa)*b$\\n")).isEqualTo(letters + " <a>");
    }

    @Test
    void textTooLongForTheMarksGivesTheSameMatches() {
        assertThat(replace("é😀12 ".repeat(100_000), "(\\d)\\d")).isEqualTo("é😀<1> ".repeat(100_000));
    }

    private static String replace(String text, String pattern) {
        return Pipeline.from(DataFrame.builder().add("s", new String[] {text}).build())
                .mutate("s", call("regexp_replace", col("s"), pattern, "<\\1>"))
                .getCol("s")
                .text(0);
    }

    private String atom() {
        return pick("a", "b", ".", "é", "\\w", "[^a]", "[a中]", "\\x61", "\\u00e9");
    }

    /** Each group takes a character, or the JDK would never finish. */
    private String sequence(int depth) {
        return some(
                3,
                "",
                () -> (depth > 0 && random.nextInt(3) == 0
                                ? "(?:" + atom() + sequence(depth - 1) + pick("", "|" + atom()) + ")"
                                : atom())
                        + pick("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}")
                        + pick(
                                "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "\\b", "\\B",
                                "(?:^|a)", "(?:b|$)"));
    }

    private String some(int most, String separator, Supplier<String> parts) {
        return Stream.generate(parts).limit(random.nextInt(most + 1)).collect(Collectors.joining(separator));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
