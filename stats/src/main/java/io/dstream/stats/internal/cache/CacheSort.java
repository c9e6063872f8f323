package io.dstream.stats.internal.cache;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.SortKey;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts a cache through the sort that spills. Ties keep their order. */
public final class CacheSort {
    private CacheSort() {}

    /**
     * One part of an order.
     *
     * @param column its position in the cache
     * @param isDescending whether the greatest value comes first
     */
    public record Key(int column, boolean isDescending) {
        public static Key ascending(int column) {
            return new Key(column, false);
        }
    }

    /** Returns a finished cache of what {@link #read} gives. */
    public static RowCache sorted(RowCache from, List<Key> order, UnaryOperator<RowCache.Job> rewrite, Run run) {
        RowCache to = new RowCache(from.columns(), run);
        try {
            read(from, order, rewrite, run, to::append);
            to.finish();
            return to;
        } catch (RuntimeException | Error failure) {
            to.close();
            throw failure;
        }
    }

    /** Gives a job the sorted rows. Before the sort, the job that {@code rewrite} makes may change them or add to them. */
    static void read(RowCache from, List<Key> order, UnaryOperator<RowCache.Job> rewrite, Run run, RowCache.Job job) {
        List<SortKey> keys = order.stream()
                .map(key -> new SortKey(key.column, key.isDescending))
                .toList();
        read(new Scan(from, from.columns(), rewrite), keys, run, job);
    }

    /** Gives a job the first column alone, in rising order. */
    public static void readFirstColumn(RowCache from, Run run, RowCache.Job job) {
        read(new Scan(from, 1, UnaryOperator.identity()), SortKey.ascending(0), run, job);
    }

    /** It makes no pipeline, since a run keeps each plan to its end, and there may be a sort for each of many groups. */
    private static void read(Scan scan, List<SortKey> keys, Run run, RowCache.Job job) {
        try (Dstream sorted = SortOperator.open(scan, keys, new Request(run, Request.allColumns(scan.schema())))) {
            List<VariableReader> readers = VariableReader.ofColumns(sorted.names(), sorted.schema());
            while (sorted.next()) {
                job.add(
                        VariableReader.readAll(readers, sorted.chunk()),
                        sorted.chunk().size());
            }
        }
    }

    /** A block for each chunk. */
    private static final class Scan extends BaseDstream {
        private final DoubleColumnBuffer[] buffers;
        private final LongConsumer readBlock;
        private final long blocks;
        private long next;

        Scan(RowCache cache, int firstColumns, UnaryOperator<RowCache.Job> rewrite) {
            super(Schema.of(IntStream.range(0, firstColumns)
                    .mapToObj(column -> new Field("variable " + column, Type.FLOAT64))
                    .toList()));
            DoubleColumnBuffer[] columns = new DoubleColumnBuffer[firstColumns];
            Arrays.setAll(columns, column -> new DoubleColumnBuffer(Type.FLOAT64));
            this.buffers = columns;
            this.blocks = cache.blockCount();
            this.readBlock = cache.reader(rewrite.apply((strip, rows) -> {
                for (int column = 0; column < columns.length; column++) {
                    for (int row = 0; row < rows; row++) {
                        columns[column].append(strip[column][row]);
                    }
                }
            }));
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
