package io.dstream.testing.operator.sort;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Type;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.BoxedOrder;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest {
    @EveryMode
    void equalKeysKeepTheirOrderAndNullsComeLastInBothDirections(Mode mode) {
        Pipeline table = mode.csv("pts,who\n5,p\n9,q\n,n\n5,r\nNaN,x\n-0.0,y\n9,t\n0.0,z\n-0.0,w\n");

        assertRows(table.sort("pts:desc").select("who"), "who\nx\nq\nt\np\nr\ny\nz\nw\nn\n");
        assertRows(table.sort("pts").select("who"), "who\ny\nz\nw\np\nr\nq\nt\nx\nn\n");
    }

    @EveryMode
    void randomKeysOfEveryTypeSortAsTheirBoxedValuesDo(Mode mode) {
        Random random = new Random(mode.toString().hashCode());
        for (int round = 0; round < 6; round++) {
            DataFrame frame = RandomTables.of(random, random.nextInt(400));
            List<String> keys = new ArrayList<>();
            Comparator<Integer> order = Comparator.comparing(row -> 0);
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                String name = frame.schema()
                        .names()
                        .get(1 + random.nextInt(frame.schema().size() - 1));
                Column column = frame.column(name);
                boolean descending = random.nextBoolean();
                Comparator<Object> values = BoxedOrder::compare;
                keys.add(name + (descending ? ":desc" : ""));
                order = order.thenComparing(
                        column::getObject, Comparator.nullsLast(descending ? values.reversed() : values));
            }
            List<String> before = RandomTables.contents(frame);
            List<String> expected = new ArrayList<>(before.subList(0, 1));
            IntStream.range(0, before.size() - 1)
                    .boxed()
                    .sorted(order)
                    .forEach(row -> expected.add(before.get(row + 1)));

            assertThat(RandomTables.contents(mode.from(frame).sort(keys.toArray(String[]::new))))
                    .as("by %s", keys)
                    .isEqualTo(expected);
        }
    }

    @EveryMode
    void textSortsByItsBytesWhateverItsLength(Mode mode) {
        List<String> texts = new ArrayList<>(List.of("\uFFFD", "\uD83D\uDE00"));
        for (int length : new int[] {0, 1, 6, 7, 8, 13, 14, 15, 32, 33, 126, 127, 128, 70_000}) {
            for (String end : List.of("", "\0", "\0\0", "b")) {
                texts.add("a".repeat(length) + end);
            }
        }
        Collections.shuffle(texts, new Random(1));
        Pipeline table = mode.from(
                DataFrame.builder().add("s", texts.toArray(String[]::new)).build());
        texts.sort(BoxedOrder::compare);

        assertThat(table.sort("s").getCol("s").asStrings().toArray()).containsExactlyElementsOf(texts);
        Collections.reverse(texts);
        assertThat(table.sort("s:DESC").getCol("s").asStrings().toArray()).containsExactlyElementsOf(texts);
    }

    @EveryMode
    void listsAndRecordsSortPartByPart(Mode mode) {
        Type type = Type.listOf(Type.recordOf(new Field("a", Type.STRING), new Field("b", Type.INT64)));
        Object first = Map.of("a", "long enough for two words", "b", Long.MIN_VALUE);
        Object second = Map.of("a", "long enough for two words", "b", 1L);
        Object[] sorted = {
            List.of(), List.of(first), List.of(first, second), List.of(second), Arrays.asList(null, first), null
        };
        Object[] shuffled = {sorted[3], sorted[5], sorted[0], sorted[4], sorted[2], sorted[1]};

        Column result = mode.from(DataFrame.builder().add("x", type, shuffled).build())
                .sort("x")
                .getCol("x");

        assertThat(IntStream.range(0, sorted.length).mapToObj(result::getObject))
                .containsExactly(sorted);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100, 20_000, 200_000})
    void headAfterItGivesTheSameRowsAsTheWholeSort(int rows) {
        long[] keys = new Random(rows).longs(150_000, 0, 5_000).toArray();
        DataFrame frame = DataFrame.builder()
                .add("k", keys)
                .add("n", LongStream.range(0, keys.length).toArray())
                .build();
        long[] expected = LongStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(row -> -keys[row.intValue()]))
                .skip(3)
                .limit(rows)
                .mapToLong(row -> row)
                .toArray();
        Pipeline top = Pipeline.from(frame)
                .with(frame.settings().withMemory(1 << 20))
                .sort("k:desc")
                .head(rows, 3);

        assertThat(top.with(frame.settings()).getCol("n").asLongs().toArray()).isEqualTo(expected);
        assertThat(top.aggregate("s = coalesce(sum(n * k), 0)")
                        .getCol("s")
                        .asLongs()
                        .get(0))
                .isEqualTo(Arrays.stream(expected)
                        .map(row -> row * keys[(int) row])
                        .sum());
    }

    @EveryMode
    void resetReplaysWithoutReadingTheInputAgain(Mode mode) {
        AtomicInteger seen = new AtomicInteger();
        Pipeline sorted = mode.csv("k\n3\n1\n2\n5\n4\n")
                .filter((chunk, rows) -> seen.addAndGet(chunk.size()))
                .sort("k");

        try (Dstream cursor = sorted.open()) {
            for (int pass = 0; pass < 3; pass++, cursor.reset()) {
                List<Long> values = new ArrayList<>();
                while (cursor.next()) {
                    Arrays.stream(cursor.get("k").asLongs().toArray()).forEach(values::add);
                }
                assertThat(values).containsExactly(1L, 2L, 3L, 4L, 5L);
            }
        }
        assertThat(seen).hasValue(5);
    }

    @EveryMode
    void itKeepsTheContractAndEndsSegments(Mode mode) {
        DataFrame frame = RandomTables.of(new Random(2), 25);

        Contract.checkStep(mode, frame, table -> table.sizeChunk(4).sort("string:desc", "int8"));
        assertThat(mode.from(frame).sizeChunk(4).sort("n").schema().isSegmented())
                .isFalse();
    }

    @Test
    void keysMayBeListedAndMayLookLikeDirections() {
        Pipeline table = Pipeline.from(DataFrame.builder()
                .add("a", new long[] {1, 1, 2})
                .add("a:desc", new long[] {5, 6, 4})
                .build());

        assertRows(table.sort("a:desc").select("a"), "a\n2\n1\n1\n");
        assertRows(table.sort("a:asc, a:desc:desc").drop("a"), "a:desc\n6\n5\n4\n");
        assertThatThrownBy(() -> table.sort("a:dsc").schema()).hasMessageContaining("No direction \"dsc\"");
        assertThatThrownBy(() -> table.sort("b:desc").schema()).hasMessageContaining("No column \"b\"");
    }
}
