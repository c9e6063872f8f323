package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFrameTest {
    private static final int MANY_ROWS = 100_000;

    private static DataFrame numbers() {
        return DataFrame.builder()
                .add("n", LongStream.range(0, MANY_ROWS).toArray())
                .build();
    }

    @EveryMode
    void memCopyKeepsEveryTypeAndValue(Mode mode) {
        String pattern = "LM-HH-ML-";
        DataFrame copy = mode.from(Typed.everyType(pattern)).memCopy();

        assertThat(Typed.all()).extracting(Typed::type).containsAll(Type.all());
        for (Typed typed : Typed.all()) {
            Column column = copy.column(typed.type().toString());
            assertThat(column.type()).isEqualTo(typed.type());
            assertThat(Typed.objects(column)).isEqualTo(typed.values(pattern));
        }
    }

    @Test
    void arraysGiveTheirTypesAndAreCopied() {
        long[] longs = {4};
        FrameBuilder builder = DataFrame.builder()
                .add("a", new byte[] {-1})
                .add("b", new short[] {2})
                .add("c", new int[] {3})
                .add("d", longs)
                .add("e", new float[] {0.1f})
                .add("f", new double[] {0.1})
                .add("g", new boolean[] {true})
                .add("h", new String[] {null});
        longs[0] = 0;
        DataFrame frame = builder.build();

        assertRows(frame, "a,b,c,d,e,f,g,h\n-1,2,3,4,0.1,0.1,true,\n");
        assertThat(frame.schema().fields())
                .extracting(Field::type)
                .containsExactly(
                        Type.INT8,
                        Type.INT16,
                        Type.INT32,
                        Type.INT64,
                        Type.FLOAT32,
                        Type.FLOAT64,
                        Type.BOOL,
                        Type.STRING);
    }

    @Test
    void whatDoesNotFitIsRefused() {
        assertThatThrownBy(DataFrame.builder().add("a", new int[2]).add("b", new int[3])::build)
                .hasMessageContainingAll("\"b\"", "3 rows");
        assertThatThrownBy(() -> Typed.column(Type.UINT8, 300)).hasMessageContainingAll("300", "uint8");
        assertThatThrownBy(() -> Typed.column(Type.INT64, "3")).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> Typed.column(Type.DURATION, Duration.ofNanos(1)))
                .isInstanceOf(DataException.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n % 100 | uint8 | 1",
                "n % 100 - 5000000000 | int64 | 1",
                "7 | int64 | 0",
                "n % 2 * 65535 - 32768 | int16 | 2",
                "n % 2 * 4294967295 - 2147483648 | int32 | 4",
                "n % 2 * 4294967296 | int64 | 8",
                "n | float32 | 4",
                "n | float64 | 8",
                "n % 10 | string | 1"
            })
    void aValueTakesOnlyTheBytesThatItNeeds(String value, String type, long width) {
        Pipeline values = Pipeline.from(numbers()).mutate("n = " + value).convert(Map.of("n", Type.parse(type)));

        DataFrame frame = values.memCopy();

        assertThat(frame.byteSize()).isBetween(width * MANY_ROWS, width * MANY_ROWS + MANY_ROWS / 100);
        assertThat(Typed.objects(frame.column("n"))).isEqualTo(Typed.objects(values.getCol("n")));
    }

    @Test
    void theEndsOfIntegersAndNullsAloneComeBack() {
        for (Long[] values : new Long[][] {
            {Long.MIN_VALUE, Long.MAX_VALUE, null},
            {Long.MAX_VALUE - 1, null, Long.MAX_VALUE},
            {null, Long.MIN_VALUE, Long.MIN_VALUE + 300},
            {null, null}
        }) {
            DataFrame frame =
                    DataFrame.builder().add("n", Type.INT64, (Object[]) values).build();

            assertThat(Typed.objects(frame.column("n"))).containsExactly((Object[]) values);
        }
    }

    @ParameterizedTest
    @CsvSource({"3", "70", "255", "256", "257"})
    void textThatRepeatsComesBackWithItsNullsAndEmptyStrings(int distinct) {
        String[] texts = new String[5000];
        // Each value lasts a while, or the first rows would all differ.
        Arrays.setAll(texts, row -> row % 11 == 0 ? null : "é".repeat(row / 2 % distinct));

        DataFrame frame = DataFrame.builder().add("s", texts).build();

        assertThat(frame.column("s").asStrings().toArray()).isEqualTo(texts);
        assertThat(frame.rows(1000, 1100).get("s").asStrings().toArray())
                .isEqualTo(Arrays.copyOfRange(texts, 1000, 1100));
    }

    @Test
    void rowsAndNullsSpanPages() {
        DataFrame frame = Pipeline.from(numbers())
                .mutate("n = null_if(n, 70000)")
                .convert(Map.of("n", Type.INT32))
                .memCopy();

        assertThat(Typed.objects(frame.rows(30_000, 70_002).get("n")))
                .isEqualTo(LongStream.range(30_000, 70_002)
                        .mapToObj(n -> n == 70_000 ? null : Long.valueOf(n))
                        .toList());
    }

    @Test
    void segmentsSurviveAcrossPages() {
        DataFrame frame =
                Pipeline.from(numbers()).mutate("k = n // 40000").segment("k").memCopy();

        assertThat(frame.chunks()).extracting(Chunk::size).containsExactly(40_000, 40_000, 20_000);
        assertThat(Typed.chunks(frame, "n")).extracting(List::size).containsExactly(40_000, 40_000, 20_000);
    }

    @Test
    void chunksServeManyThreadsAtOnce() throws Exception {
        List<Chunk> chunks = Pipeline.from(numbers())
                .convert(Map.of("n", Type.INT32))
                .memCopy()
                .chunkSize(97)
                .chunks();
        Callable<double[]> readAll = () -> chunks.stream()
                .flatMapToDouble(
                        chunk -> Arrays.stream(chunk.get("n").asDoubles().toArray()))
                .toArray();
        ExecutorService pool = Executors.newFixedThreadPool(8);
        try {
            for (Future<double[]> values : pool.invokeAll(Collections.nCopies(8, readAll))) {
                assertThat(values.get())
                        .isEqualTo(
                                IntStream.range(0, MANY_ROWS).asDoubleStream().toArray());
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void itsOwnCursorIsApartFromPipelinesOverIt() {
        DataFrame frame = Typed.column(Type.INT64, 1, 2, 4).chunkSize(2);

        assertThat(frame.next()).isTrue();
        assertRows(Pipeline.from(frame).diffChunk("v", 2), "v,v_d2\n4,1\n");
        assertThat(frame.next()).isTrue();
        assertThat(frame.get("v").asLongs().toArray()).containsExactly(4);
        frame.reset();
        assertThat(frame.next()).isTrue();
        assertThat(frame.get("v").asLongs().toArray()).containsExactly(1, 2);
    }

    @Test
    void aFrameBeyondTheBudgetSaysSo() {
        Pipeline rows = Pipeline.from(numbers())
                .with(Settings.defaults().withMemory(1 << 20))
                .mutate("a = n / 3", "b = n / 7");

        assertThatThrownBy(rows::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("The frame", "1 MiB", "convert floats to float32");
        assertThat(rows.convert(Map.of("a", Type.FLOAT32, "b", Type.FLOAT32))
                        .memCopy()
                        .numObs())
                .isEqualTo(MANY_ROWS);
    }

    @Test
    void aFramePrintsItsFirstRowsButAPlanDoesNot() {
        DataFrame frame = DataFrame.builder()
                .add("n", LongStream.rangeClosed(1, 9).map(n -> n * n).toArray())
                .add("text", Type.STRING, "a\nb", "\u001b[2J", "", null, "e", "f", "g", "h", "hidden")
                .build();

        assertThat(frame).hasToString("""

                    n  text
                int64  string
                -----  ---------
                    1  a\\nb
                    4  \\u001b[2J
                    9  ""
                   16
                   25  e
                   36  f
                   49  g
                   64  h
                9 rows, the first 8 shown""");
        Pipeline joined = Pipeline.from(frame).stack(frame);
        assertThat(joined + joined.explain()).contains("9 rows of [").doesNotContain("[2J");
        assertThat(DataFrame.builder().build().toString()).endsWith("0 rows");
    }

    @Test
    void aWholeColumnIsWidenedOnlyOnceWhileItIsInUse() {
        DataFrame frame = DataFrame.builder().add("n", new long[MANY_ROWS]).build();

        assertThat(frame.column("n")).isSameAs(frame.column("n"));
    }
}
