package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;

/** Decodes bools that are stored as levels are. */
final class RleBoolDecoder implements PageDecoder {
    private final PageBytes in;
    private final PhysicalConverter converter;
    private final RleDecoder runs = new RleDecoder(1);
    private int[] bits = {};

    RleBoolDecoder(PageBytes in, PhysicalConverter converter) {
        this.in = in;
        this.converter = converter;
    }

    @Override
    public Column read(int count, long bytes) {
        if (bits.length == 0) {
            runs.startLevels(in.split(in.readInt()));
        }
        if (bits.length < count) {
            bits = new int[count];
        }
        runs.read(bits, count);
        long[] numbers = converter.numbers(count);
        for (int index = 0; index < count; index++) {
            numbers[index] = bits[index];
        }
        return converter.fromNumbers().column();
    }
}
