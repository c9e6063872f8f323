package io.dstream.transforms;

import static io.dstream.transforms.EdgeValues.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds {@code matches} to {@code java.util.regex}, whichever of its two kernels takes the pattern. */
class RandomPatternsTest {
    private static final Schema SCHEMA = Schema.of(new Field("s", Type.STRING));
    private static final List<String> CHARACTERS = List.of(
            "a", "a", "b", "b", "ab", "A", "1", " ", ".", "]", "é", "É", "語", "😀", "\n", "\r", "\u0085", "\u2028");
    private static final List<String> PIECES =
            List.of(("a a a b b b ab ba A 1 é 語 😀 . . \\. \\d \\W \\s \\n \\r \\p{L} \\PL"
                            + " [ab] [^a] []a] [a[1]] [\\]é] [a-z&&[^b]] * * + ? *? {2} {0,2} {2,} {0} | | ( ( ) ) (?: (?<n> (a|b) (ab|)"
                            + " ^ $ ] } *+ \\b \\1 (?=a) (?i) \\Qa.\\E")
                    .split(" ", -1));

    private final Random random = new Random(18);

    @Test
    void randomPatternsAgreeWithJava() {
        List<String> texts = texts(CHARACTERS, 6, 150);
        int automata = 0;
        for (int round = 0; round < 4000; round++) {
            String pattern = pick(random, List.of("", "", "", "(?i)", "(?s)"))
                    + pick(random, List.of("", "", "^"))
                    + text(PIECES, 6)
                    + pick(random, List.of("", "", "$"));
            try {
                automata += check(pattern, texts).canFail() ? 0 : 1;
            } catch (PatternSyntaxException malformed) {
                // Most of the pieces cannot stand everywhere.
            }
        }
        assertThat(automata).isGreaterThan(800);
    }

    @Test
    void moreStatesThanTheTableHolds() {
        assertThat(check("a[ab]{11}$", texts(List.of("a", "b"), 60, 300)).canFail())
                .isFalse();
    }

    @Test
    void moreKindsOfCharacterThanTheTableHolds() {
        List<String> letters = IntStream.range(0x4E00, 0x4E00 + 200)
                .mapToObj(Character::toString)
                .toList();
        String pairs = IntStream.range(0, 200)
                .mapToObj(index -> letters.get(index) + letters.get(index * 7 % 200))
                .collect(Collectors.joining("|"));

        assertThat(check(pairs, texts(letters, 100, 40)).canFail()).isFalse();
    }

    @Test
    void repeatsOfRepeatsTakeLinearTime() {
        Chunk chunk = Chunk.of(SCHEMA, Column.of(Type.STRING, "a".repeat(100_000), "a".repeat(100_000) + "b"));

        assertThat(matches("(.*a){20}b").evaluate(chunk)).hasToString("bool[false, true]");
    }

    private static Evaluator check(String pattern, List<String> texts) {
        Pattern oracle = Pattern.compile(pattern);
        Evaluator evaluator = matches(pattern);
        Column found = evaluator.evaluate(Chunk.of(SCHEMA, Column.of(Type.STRING, texts.toArray())));
        assertThat(IntStream.range(0, texts.size())
                        .filter(row -> !found.getObject(row)
                                .equals(oracle.matcher(texts.get(row)).find()))
                        .mapToObj(texts::get))
                .as("texts on which %s differs", pattern)
                .isEmpty();
        return evaluator;
    }

    private static Evaluator matches(String pattern) {
        return Evaluator.of(new Assignment("found", Expr.call("matches", Expr.col("s"), pattern)), SCHEMA);
    }

    private List<String> texts(List<String> pieces, int longest, int count) {
        return Stream.generate(() -> text(pieces, longest)).limit(count).toList();
    }

    private String text(List<String> pieces, int longest) {
        return Stream.generate(() -> pick(random, pieces))
                .limit(random.nextInt(longest + 1))
                .collect(Collectors.joining());
    }
}
