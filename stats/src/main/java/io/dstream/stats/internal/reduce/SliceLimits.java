package io.dstream.stats.internal.reduce;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.stats.internal.cache.RowCache;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts the first column of a cache at its exact quantiles, through the sort that spills. */
final class SliceLimits {
    private static final Schema RESPONSE = Schema.of(new Field("response", Type.FLOAT64));

    private SliceLimits() {}

    /** Returns the greatest value of each slice but the last. No slice is empty, and few enough values get one each. */
    static double[] of(RowCache cache, int slices, Run run) {
        NavigableSet<Double> quantiles = new TreeSet<>();
        NavigableSet<Double> firstValues = new TreeSet<>();
        double greatest = Double.NaN;
        double second = Double.NaN;
        long rank = 0;
        int next = 1;
        try (Dstream sorted = OpenScanSource.through(new Scan(cache), rows -> rows.sort("response"), run)) {
            while (sorted.next()) {
                DoubleColumn values = sorted.chunk().column(0).asDoubles();
                for (int row = 0; row < values.size(); row++) {
                    double value = values.raw(row) + 0.0;
                    if (value != greatest) {
                        second = greatest;
                        greatest = value;
                        if (firstValues.size() <= slices) {
                            firstValues.add(value);
                        }
                    }
                    for (rank++; next < slices && rank * slices >= next * cache.rows(); next++) {
                        quantiles.add(value);
                    }
                }
            }
        }
        if (quantiles.remove(greatest)) {
            quantiles.add(second);
        }
        return (firstValues.size() <= slices ? firstValues.headSet(greatest) : quantiles)
                .stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** A block for each chunk. */
    private static final class Scan extends BaseDstream {
        private final DoubleColumnBuffer values;
        private final LongConsumer readBlock;
        private final long blocks;
        private long next;

        Scan(RowCache cache) {
            super(RESPONSE);
            DoubleColumnBuffer buffer = new DoubleColumnBuffer(Type.FLOAT64);
            this.values = buffer;
            this.blocks = cache.blockCount();
            this.readBlock = cache.reader((strip, rows) -> {
                for (int row = 0; row < rows; row++) {
                    buffer.append(strip[0][row]);
                }
            });
        }

        @Override
        protected @Nullable Chunk produce() {
            if (next == blocks) {
                return null;
            }
            values.clear();
            readBlock.accept(next++);
            return Chunk.of(RESPONSE, values.column());
        }

        @Override
        protected void rewind() {
            next = 0;
        }
    }
}
