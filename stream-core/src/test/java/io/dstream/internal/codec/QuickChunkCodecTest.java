package io.dstream.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuickChunkCodecTest {
    private static final Schema SCHEMA = Schema.of(new Field("a", Type.INT64), new Field("b", Type.INT64));

    private final QuickChunkCodec writer = new QuickChunkCodec(SCHEMA);

    private byte[] write(long[] values) {
        LongColumnBuffer buffer = new LongColumnBuffer(Type.INT64);
        Arrays.stream(values).forEach(buffer::append);
        int length = writer.write(Chunk.of(SCHEMA, buffer.column(), buffer.column()));
        return Arrays.copyOf(writer.bytes(), length + QuickChunkCodec.SLACK);
    }

    @Test
    void integersComeBackWhateverTheLengthsOfTheirRuns() {
        Random random = new Random(1);
        QuickChunkCodec reader = new QuickChunkCodec(SCHEMA);
        for (int round = 0; round < 300; round++) {
            long[] values = new long[round < 3 ? round : random.nextInt(1000)];
            int usualRun = 1 << random.nextInt(10);
            for (int row = 0; row < values.length; row++) {
                boolean changes = row == 0 || random.nextInt(usualRun) == 0;
                values[row] = changes ? random.nextLong() >> (round % Long.SIZE) : values[row - 1];
            }

            Chunk read = reader.read(write(values));

            assertThat(read.get("a").asLongs().toArray()).isEqualTo(values);
            assertThat(read.get("b").asLongs().toArray()).isEqualTo(values);
        }
    }

    @Test
    void textThatRepeatsTakesAByteForEachRowAndOutlivesItsBytesAsADictionary() {
        Schema schema = Schema.of(new Field("s", Type.STRING));
        String[] roads = {"urban", null, "", "a road with a rather long name"};
        String[] texts =
                IntStream.range(0, 4000).mapToObj(row -> roads[row % 4]).toArray(String[]::new);
        QuickChunkCodec codec = new QuickChunkCodec(schema);

        int length = codec.write(Chunk.of(schema, Column.of(Type.STRING, (Object[]) texts)));
        byte[] written = Arrays.copyOf(codec.bytes(), length + QuickChunkCodec.SLACK);
        StringColumn read = codec.read(written).get("s").asStrings();
        Arrays.fill(written, (byte) 0);

        // A second byte marks the nulls.
        assertThat(length).isLessThan(2 * texts.length + 200);
        assertThat(read.toArray()).isEqualTo(texts);
    }

    @Test
    void longRunsTakeFarLessThanAByteForEachRow() {
        long[] keys = IntStream.range(0, 10_000).mapToLong(row -> row / 500).toArray();

        assertThat(write(keys).length).isLessThan(1000);
    }
}
