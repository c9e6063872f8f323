package io.dstream.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.Driver;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyHashTableTest {
    private final KeyHashTable table = new KeyHashTable();

    private static KeyEncoder keys(Type type, @Nullable Object... values) {
        return KeyEncoder.of(0).encode(Chunk.of(Schema.of(new Field("key", type)), Column.of(type, values)));
    }

    private int[] add(KeyEncoder keys) {
        return Arrays.copyOf(table.add(keys), keys.size());
    }

    private int[] find(KeyEncoder keys) {
        return Arrays.copyOf(table.find(keys), keys.size());
    }

    @Test
    void keysAreNumberedByFirstAppearanceAndFindingAddsNone() {
        assertThat(add(keys(Type.STRING, "b", "", null, "b", "b\0", null))).containsExactly(0, 1, 2, 0, 3, 2);
        assertThat(find(keys(Type.STRING, "a", "", "b"))).containsExactly(KeyHashTable.ABSENT, 1, 0);
        assertThat(table.size()).isEqualTo(4);
    }

    @Test
    void zerosAreOneKeyAndSoAreNaNsButNullIsAnother() {
        double otherNaN = Double.longBitsToDouble(0xFFF8000000000001L);

        assertThat(add(keys(Type.FLOAT64, 0.0, -0.0, Double.NaN, otherNaN, null)))
                .containsExactly(0, 0, 1, 1, 2);
    }

    @Test
    void integersOfAnyWidthMatchByValue() {
        add(keys(Type.INT8, -1, 7));

        assertThat(find(keys(Type.INT64, 7, 255, -1))).containsExactly(1, KeyHashTable.ABSENT, 0);
    }

    @Test
    void largeTableKeepsItsNumbersAndGivesItsMemoryBackWhenCleared() {
        long emptyBytes = table.bytes();
        int count = 700_000;
        KeyEncoder keys = keys(
                Type.INT64, LongStream.range(0, count).map(n -> n << 32).boxed().toArray());
        int[] numbers = new int[count];
        Arrays.setAll(numbers, row -> row);

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(find(keys)).isEqualTo(numbers);
        long fullBytes = table.bytes();
        assertThat(fullBytes).isGreaterThan(emptyBytes + 16L * count);

        table.clear();

        assertThat(table.bytes()).isLessThan(fullBytes / 10);
        assertThat(add(keys(Type.INT64, 5L << 32))).containsExactly(0);
    }

    /** Keys that grow longer widen the entries again and again, and those that stay rare or are huge never fit. */
    @ParameterizedTest
    @CsvSource({"0, 0", "10, 0", "0, 7", "60, 50", "400, 3"})
    void textsOfAnyLengthsAreFoundAndGivenBack(int growth, int outlierEvery) {
        Random random = new Random(growth);
        String[] texts = new String[30_000];
        Arrays.setAll(texts, row -> {
            boolean isOutlier = outlierEvery > 0 && row % outlierEvery == 0;
            return "x".repeat(isOutlier ? random.nextInt(300) : growth * row / texts.length) + row;
        });
        KeyEncoder keys = keys(Type.STRING, (Object[]) texts);
        int[] numbers = IntStream.range(0, texts.length).toArray();

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(find(keys(Type.STRING, "x".repeat(299), texts[21] + "x", "")))
                .containsOnly(KeyHashTable.ABSENT);

        KeyDecoder decoder = new KeyDecoder();
        StringColumnBuffer decoded = new StringColumnBuffer();
        decoder.load(table, 0, texts.length);
        decoder.appendColumn(decoded);
        assertThat(decoded.column().toArray()).isEqualTo(texts);
    }

    @ParameterizedTest
    @CsvSource({"1", "500"})
    void longKeysAtTheStartDoNotPadAllThatFollow(int longKeys) {
        String[] texts = new String[100_000];
        Arrays.setAll(texts, row -> "x".repeat(row < longKeys ? 210 : row % 50 == 0 ? 18 : 0) + row);
        KeyEncoder keys = keys(Type.STRING, (Object[]) texts);
        int[] numbers = IntStream.range(0, texts.length).toArray();

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(find(keys)).isEqualTo(numbers);
        assertThat(table.bytes(0, texts.length)).isLessThan(4L * Long.BYTES * texts.length);

        KeyDecoder decoder = new KeyDecoder();
        StringColumnBuffer decoded = new StringColumnBuffer();
        decoder.load(table, 0, texts.length);
        decoder.appendColumn(decoded);
        assertThat(decoded.column().toArray()).isEqualTo(texts);
    }

    @Test
    void keyThatEndsLikePaddingKeepsItsLastWordWhenEntriesWiden() {
        long likePadding = KeyWords.UNUSED ^ Long.MIN_VALUE;
        Schema schema = Schema.of(new Field("text", Type.STRING), new Field("number", Type.UINT64));
        Object[] texts = IntStream.range(0, 100)
                .mapToObj(row -> row == 0 ? "" : "x".repeat(30) + row)
                .toArray();
        LongColumnBuffer last = new LongColumnBuffer(Type.UINT64);
        Arrays.fill(last.resize(texts.length), likePadding);
        KeyEncoder keys = KeyEncoder.of(0, 1).encode(Chunk.of(schema, Column.of(Type.STRING, texts), last.column()));
        int[] numbers = IntStream.range(0, texts.length).toArray();

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(find(keys)).isEqualTo(numbers);

        KeyDecoder decoder = new KeyDecoder();
        LongColumnBuffer decoded = new LongColumnBuffer(Type.UINT64);
        decoder.load(table, 0, texts.length);
        decoder.appendColumn(new StringColumnBuffer());
        decoder.appendColumn(decoded);
        assertThat(decoded.column().toArray()).isEqualTo(last.column().toArray());
    }

    @Test
    void denseIntegersKeepTheirNumbersWhenScatteredOnesFollow() {
        Random random = new Random(1);
        Object[] values = new Object[200_000];
        Arrays.setAll(values, row -> row == 7 ? null : row < 5_000 ? (Long) (long) -row : (Long) random.nextLong());
        KeyEncoder keys = keys(Type.INT64, values);
        int[] numbers = IntStream.range(0, values.length).toArray();

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(find(keys)).isEqualTo(numbers);
    }

    /** The order ends with an earlier key, with one after a null, with one of two words, or with a search. */
    @ParameterizedTest
    @CsvSource({"1, earlier", "1000003, earlier", "1, null", "1000003, null", "1, huge", "1, search", "1000003, search"
    })
    void ascendingKeysGetTheIndexThatWasChargedForOnceTheirOrderEnds(long step, String ending) {
        table.deferringIndex();
        for (int pass = 0; pass < 2; pass++) {
            int count = 20_000;
            KeyEncoder ascending = keys(
                    Type.INT64,
                    LongStream.range(0, 3L * count)
                            .mapToObj(row -> row / 3 * step - 5)
                            .toArray());
            int[] numbers = IntStream.range(0, 3 * count).map(row -> row / 3).toArray();
            assertThat(add(ascending)).isEqualTo(numbers);
            assertThat(add(keys(Type.INT64, (count - 1) * step - 5))).containsExactly(count - 1);
            assertThat(table.bytes()).isGreaterThan(table.stored.bytes() + (step == 1 ? 5L : 16L) * count);

            switch (ending) {
                case "earlier" -> assertThat(add(keys(Type.INT64, -5, -6))).containsExactly(0, count);
                case "null" -> assertThat(add(keys(Type.INT64, null, -5, null))).containsExactly(count, 0, count);
                case "huge" ->
                    assertThat(add(keys(Type.INT64, Long.MAX_VALUE, -5))).containsExactly(count, 0);
                default -> assertThat(find(keys(Type.INT64, count * step))).containsExactly(KeyHashTable.ABSENT);
            }

            assertThat(add(ascending)).isEqualTo(numbers);
            table.clear();
        }
    }

    @Test
    void aFarKeyAfterDenseAscendingOnesCostsLittleMoreThanWasCharged() {
        int count = 20_000;
        long far = 1L << 40;
        table.deferringIndex();
        add(keys(Type.INT64, LongStream.range(0, count).boxed().toArray()));
        long charged = table.bytes();

        assertThat(add(keys(Type.INT64, count, far, 7, far))).containsExactly(count, count + 1, 7, count + 1);
        assertThat(table.bytes()).isLessThan(charged * 5 / 4);
    }

    @Test
    void entriesOfSeveralPagesSurviveBeingWidened() {
        Object[] texts = IntStream.range(0, 400_000)
                .mapToObj(row ->
                        (row < 300_000 ? "2 words " : "these are three") + row % 100_000 + (char) ('a' + row / 100_000))
                .toArray();
        KeyEncoder keys = keys(Type.STRING, texts);
        int[] numbers = IntStream.range(0, texts.length).toArray();

        assertThat(add(keys)).isEqualTo(numbers);
        assertThat(table.stored.width()).isEqualTo(3);
        assertThat(find(keys)).isEqualTo(numbers);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "false, 50", "true, 1", "true, 50"})
    void randomKeysOfTwoColumnsAreNumberedAsByAMap(boolean allCollide, int repeats) {
        Settings settings = Stress.apply(Settings.defaults(), allCollide ? Set.of(Stress.DEGENERATE_HASH) : Set.of());
        KeyHashTable stressed = Driver.run(settings, KeyHashTable::new);
        Schema schema = Schema.of(new Field("number", Type.INT64), new Field("text", Type.STRING));
        KeyEncoder keys = KeyEncoder.of(0, 1);
        Map<List<Object>, Integer> seen = new HashMap<>();
        Random random = new Random(repeats);
        for (int chunk = 0; chunk < 20; chunk++) {
            int rows = 1 + random.nextInt(700);
            Object[] numbers = new Object[rows];
            Object[] texts = new Object[rows];
            int[] expected = new int[rows];
            for (int row = 0; row < rows; row++) {
                boolean isNew = row % repeats == 0;
                numbers[row] = !isNew ? numbers[row - 1] : random.nextInt(9) == 0 ? null : random.nextLong(-9, 9);
                texts[row] = isNew ? "x".repeat(random.nextInt(30)) : texts[row - 1];
                expected[row] = seen.computeIfAbsent(Arrays.asList(numbers[row], texts[row]), key -> seen.size());
            }
            keys.encode(Chunk.of(schema, Column.of(Type.INT64, numbers), Column.of(Type.STRING, texts)));

            assertThat(Arrays.copyOf(stressed.add(keys), rows)).isEqualTo(expected);
        }
        assertThat(stressed.size()).isEqualTo(seen.size());
    }
}
