package io.dstream.transforms;

import static io.dstream.expr.Expr.call;
import static io.dstream.expr.Expr.col;
import static io.dstream.transforms.EdgeValues.pick;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.expr.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the kernels that look constants up, or read text by words, to the JDK's sets and strings. */
class SelectionKernelsTest {
    private final Random random = new Random(18);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 40, 5000})
    void listsOfNumbers(int size) {
        List<Long> numbers = random.longs(4L * size + 20, -2L * size, 2L * size)
                .map(number -> number << (number & 32))
                .boxed()
                .toList();

        checkList(Type.INT64, numbers, numbers.subList(0, size));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 7, 8, 9, 16, 17, 40, 300})
    void listsOfTextsThatDifferInOneByte(int length) {
        List<String> texts = new ArrayList<>();
        for (int place = 0; place <= length; place++) {
            texts.add("a".repeat(place));
            texts.add("a".repeat(place) + "\0");
            texts.add(("a".repeat(place) + "b" + "a".repeat(length)).substring(0, length));
        }
        for (int size : new int[] {1, 3, length}) {
            checkList(
                    Type.STRING,
                    texts,
                    Stream.generate(() -> pick(random, texts)).limit(size).toList());
        }
    }

    @Test
    void searchesInText() {
        List<String> texts = texts(List.of("a", "a", "b", "é", "\0"), 30);
        for (int round = 0; round < 100; round++) {
            String whole = pick(random, texts);
            int cut = random.nextInt(whole.length() + 1);
            String part = random.nextBoolean() ? whole.substring(0, cut) : whole.substring(cut);
            checkFilter(Type.STRING, texts, call("contains", col("x"), part), text -> text.contains(part));
            checkFilter(Type.STRING, texts, call("starts_with", col("x"), part), text -> text.startsWith(part));
            checkFilter(Type.STRING, texts, call("ends_with", col("x"), part), text -> text.endsWith(part));
        }
    }

    @Test
    void letterCaseOfEveryCharacterUpToThreeBytes() {
        List<String> texts = IntStream.range(0, 0x900)
                .mapToObj(Character::toString)
                .map(letter -> "Az" + letter + " @[`{é" + letter)
                .toList();

        checkValues(texts, "lower(x)", text -> text.toLowerCase(Locale.ROOT));
        checkValues(texts, "upper(x)", text -> text.toUpperCase(Locale.ROOT));
    }

    @Test
    void codePointsOfLongText() {
        List<String> texts = texts(List.of("a", "bcd", "efghijk", "é", "語", "😀"), 12);

        checkValues(texts, "replace(x, 'c', '_')", text -> text.replace('c', '_'));
        checkValues(
                texts,
                "substr(x, -9)",
                text -> text.codePoints()
                        .skip(Math.max(text.codePoints().count() - 9, 0))
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()));
        checkValues(texts, "length(x)", text -> text.codePoints().count());
        checkValues(
                texts,
                "substr(x, 10, 9)",
                text -> text.codePoints()
                        .skip(9)
                        .limit(9)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()));
    }

    private List<String> texts(List<String> pieces, int longest) {
        return Stream.generate(() -> Stream.generate(() -> pick(random, pieces))
                        .limit(random.nextInt(longest))
                        .collect(Collectors.joining()))
                .limit(200)
                .toList();
    }

    private static <T> void checkList(Type type, List<T> all, List<T> listed) {
        Set<T> members = new HashSet<>(listed);
        checkFilter(type, all, col("x").in(listed.toArray()), members::contains);
    }

    /** A null is in neither the rows that pass nor those that pass the opposite. */
    private static <T> void checkFilter(Type type, List<T> all, Expr condition, Predicate<T> oracle) {
        List<T> withNull = new ArrayList<>(all);
        withNull.add(1, null);
        Pipeline input = Pipeline.from(frameOf(type, withNull.toArray()));
        assertThat(values(input.filter(condition).memCopy(), "x"))
                .isEqualTo(all.stream().filter(oracle).toList());
        assertThat(values(input.filter(condition.not()).memCopy(), "x"))
                .isEqualTo(all.stream().filter(oracle.negate()).toList());
    }

    private static void checkValues(List<String> texts, String expression, Function<String, Object> oracle) {
        DataFrame result = Pipeline.from(frameOf(Type.STRING, texts.toArray()))
                .mutate("y = " + expression)
                .memCopy();
        assertThat(values(result, "y")).isEqualTo(texts.stream().map(oracle).toList());
    }
}
