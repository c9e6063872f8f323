package io.dstream.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FewKeysTest {
    private static final int ROWS = 1000;

    private static Column column(Type type, IntFunction<@Nullable Object> valueOfRow) {
        return Column.of(type, IntStream.range(0, ROWS).mapToObj(valueOfRow).toArray());
    }

    private static Chunk chunk(Column... columns) {
        List<Field> fields = IntStream.range(0, columns.length)
                .mapToObj(position -> new Field("key" + position, columns[position].type()))
                .toList();
        return Chunk.of(Schema.of(fields), columns);
    }

    /** Texts that share their start, and differ in their length, in a last byte that may be zero, or by being null. */
    private static Column similarTexts(Random random) {
        int shortest = random.nextInt(25);
        return column(
                Type.STRING,
                row -> random.nextInt(20) == 0
                        ? null
                        : "a".repeat(shortest + random.nextInt(2))
                                + List.of("", "\0", "b").get(random.nextInt(3)));
    }

    private static Column withDictionary(Random random, String... entries) {
        StringColumnBuffer buffer = new StringColumnBuffer();
        buffer.lookUp(
                Column.of(Type.STRING, (Object[]) entries).asStrings(),
                random.ints(ROWS, 0, entries.length).toArray(),
                ROWS);
        return buffer.column();
    }

    private static Column anyColumn(Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> column(Type.INT64, row -> random.nextInt(9) == 0 ? null : random.nextInt(3) - 1);
            case 1 -> withDictionary(random, "x", "y", "");
            default -> similarTexts(random);
        };
    }

    @Test
    void keysAreNumberedByFirstAppearanceChunkAfterChunk() {
        Random random = new Random(1);
        FewKeys keys = new FewKeys(0, 1, 2);
        for (int round = 0; round < 150; round++) {
            Column[] columns = {anyColumn(random), anyColumn(random), anyColumn(random)};
            List<List<Object>> ofRows = IntStream.range(0, ROWS)
                    .mapToObj(row -> Arrays.stream(columns)
                            .map(column -> column.getObject(row))
                            .toList())
                    .toList();
            List<List<Object>> distinct =
                    new ArrayList<>(ofRows.stream().distinct().toList());

            assertThat(keys.number(chunk(columns), ROWS)).isEqualTo(distinct.size());
            assertThat(keys.numbers())
                    .startsWith(ofRows.stream().mapToInt(distinct::indexOf).toArray());
            assertThat(keys.firstRows())
                    .startsWith(distinct.stream().mapToInt(ofRows::indexOf).toArray());
        }
    }

    @Test
    void itGivesUpOnTooManyKeysAndOnAStartThatIsAllDistinct() {
        FewKeys keys = new FewKeys(0);
        Chunk hundredRuns = chunk(column(Type.STRING, row -> "k" + row / 10));

        assertThat(keys.number(hundredRuns, 99)).isGreaterThan(99);
        assertThat(keys.number(chunk(column(Type.STRING, row -> "k" + row % 300)), 500))
                .isGreaterThan(500);
        assertThat(keys.number(hundredRuns, 100)).isEqualTo(100);
    }

    @Test
    void keysThatOutgrowItsRoomWithinAStripAreTooMany() {
        for (Column column : List.of(column(Type.STRING, row -> "k" + row), column(Type.INT64, row -> row))) {
            assertThat(new FewKeys(0).number(chunk(column), 3)).isGreaterThan(3);
        }
        assertThat(new FewKeys(0).number(chunk(Column.of(Type.STRING, "a", "b")), 9))
                .isEqualTo(2);
    }

    @Test
    void floatsAndIntegersFarApartAreUnsuited() {
        FewKeys keys = new FewKeys(0);

        assertThat(keys.number(chunk(column(Type.FLOAT64, row -> 1.0)), 10)).isEqualTo(FewKeys.UNSUITED);
        assertThat(keys.number(chunk(column(Type.INT64, row -> row < 900 ? 0 : Long.MIN_VALUE)), 10))
                .isEqualTo(FewKeys.UNSUITED);
    }

    @Test
    void onlyADictionaryMayGiveAKeyTwoNumbers() {
        FewKeys keys = new FewKeys(0);

        assertThat(keys.number(chunk(withDictionary(new Random(1), "x", "x")), 10))
                .isEqualTo(2);
        assertThat(keys.mayRepeat()).isTrue();
        assertThat(keys.number(chunk(column(Type.STRING, row -> "x")), 10)).isEqualTo(1);
        assertThat(keys.mayRepeat()).isFalse();
    }
}
