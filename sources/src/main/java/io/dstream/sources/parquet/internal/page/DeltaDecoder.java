package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import org.jspecify.annotations.Nullable;

/** Decodes a page of integers that are stored as differences. */
final class DeltaDecoder implements PageDecoder {
    private final PageBytes in;
    private final PhysicalConverter converter;
    private @Nullable DeltaBlocks deltas;

    DeltaDecoder(PageBytes in, PhysicalConverter converter) {
        this.in = in;
        this.converter = converter;
    }

    @Override
    public Column read(int count, long bytes) {
        if (deltas == null) {
            deltas = new DeltaBlocks(in);
        }
        long[] numbers = converter.numbers(count);
        deltas.read(numbers, count);
        if (converter.storage.width() == Integer.BYTES) {
            // The differences wrap around at the width of the type.
            for (int index = 0; index < count; index++) {
                numbers[index] = (int) numbers[index];
            }
        }
        return converter.fromNumbers().column();
    }
}
