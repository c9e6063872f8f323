package io.dstream.stats.internal.cache;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.design.VariableReader;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts a cache by the times in its first column, latest first, through the sort that spills. */
public final class CacheSort {
    private static final String FIRST = "time";

    private CacheSort() {}

    /** Appends the sorted rows of one cache to another, and finishes that. */
    public static void descending(RowCache from, RowCache to, Run run) {
        try (Dstream sorted = OpenScanSource.through(new Scan(from), rows -> rows.sort(FIRST + ":desc"), run)) {
            List<VariableReader> readers = VariableReader.ofColumns(sorted.names(), sorted.schema());
            while (sorted.next()) {
                to.append(
                        VariableReader.readAll(readers, sorted.chunk()),
                        sorted.chunk().size());
            }
        }
        to.finish();
    }

    /** A block for each chunk.  */
    private static final class Scan extends BaseDstream {
        private final DoubleColumnBuffer[] buffers;
        private final LongConsumer readBlock;
        private final long blocks;
        private long next;

        Scan(RowCache cache) {
            super(Schema.of(IntStream.range(0, cache.columns())
                    .mapToObj(column -> new Field(column == 0 ? FIRST : "variable " + column, Type.FLOAT64))
                    .toList()));
            DoubleColumnBuffer[] columns = new DoubleColumnBuffer[cache.columns()];
            Arrays.setAll(columns, column -> new DoubleColumnBuffer(Type.FLOAT64));
            this.buffers = columns;
            this.blocks = cache.blockCount();
            this.readBlock = cache.reader((strip, rows) -> {
                for (int column = 0; column < columns.length; column++) {
                    for (int row = 0; row < rows; row++) {
                        columns[column].append(strip[column][row]);
                    }
                }
            });
        }

        @Override
        protected @Nullable Chunk produce() {
            if (next == blocks) {
                return null;
            }
            Arrays.stream(buffers).forEach(DoubleColumnBuffer::clear);
            readBlock.accept(next++);
            return Chunk.of(
                    schema(),
                    Arrays.stream(buffers).map(DoubleColumnBuffer::column).toArray(Column[]::new));
        }

        @Override
        protected void rewind() {
            next = 0;
        }
    }
}
