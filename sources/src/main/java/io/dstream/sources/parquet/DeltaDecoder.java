package io.dstream.sources.parquet;

import io.dstream.Column;
import org.jspecify.annotations.Nullable;

/** Decodes a page of integers that are stored as differences. */
final class DeltaDecoder implements Decoder {
    private final PageBytes in;
    private final Converter converter;
    private @Nullable Deltas deltas;

    DeltaDecoder(PageBytes in, Converter converter) {
        this.in = in;
        this.converter = converter;
    }

    @Override
    public Column read(int count, long bytes) {
        if (deltas == null) {
            deltas = new Deltas(in);
        }
        long[] numbers = converter.numbers(count);
        deltas.read(numbers, count);
        if (converter.storage.width() == Integer.BYTES) {
            // The differences wrap around at the width of the type.
            for (int index = 0; index < count; index++) {
                numbers[index] = (int) numbers[index];
            }
        }
        return converter.fromNumbers();
    }
}
