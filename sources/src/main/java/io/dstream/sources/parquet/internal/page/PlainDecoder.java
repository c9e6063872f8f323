package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;

/** Decodes values that lie one after another. */
final class PlainDecoder implements PageDecoder {
    private final PageBytes in;
    private final PhysicalConverter converter;

    PlainDecoder(PageBytes in, PhysicalConverter converter) {
        this.in = in;
        this.converter = converter;
    }

    @Override
    public Column read(int count, long bytes) {
        LeafStorage storage = converter.storage;
        if (storage.isBool()) {
            return readBools(count);
        }
        int width = storage.width();
        if (width == 0) {
            return readPrefixed(count, bytes);
        }
        int fitting = (int) Math.max(1, Math.min(count, bytes / width));
        in.requireValue(width);
        in.require((long) fitting * width);
        in.position += fitting * width;
        return converter
                .fromPlain(in.bytes, in.position - fitting * width, fitting)
                .column();
    }

    private Column readBools(int count) {
        long[] numbers = converter.numbers(count);
        long bit = in.takeBits(count);
        for (int index = 0; index < count; index++, bit++) {
            numbers[index] = (in.bytes[(int) (bit >>> 3)] >>> (bit & 7)) & 1L;
        }
        return converter.fromNumbers().column();
    }

    /** After the first value, it takes only those that are in the array already, since the array must not move. */
    private Column readPrefixed(int count, long bytes) {
        int length = in.readInt();
        in.requireValue(length);
        byte[] page = in.bytes;
        StringColumnBuffer ranges = converter.ranges;
        ranges.borrow(page, count);
        int position = in.position + length;
        ranges.set(0, in.position, position);
        int limit = (int) Math.min(in.limit, in.position + bytes);
        int found = 1;
        for (; found < count; found++) {
            int start = position + Integer.BYTES;
            length = (int) Words.read(page, position);
            if (length < 0 || length > limit - start) {
                break;
            }
            position = start + length;
            ranges.set(found, start, position);
        }
        in.position = position;
        ranges.borrow(page, found);
        return converter.fromRanges().column();
    }
}
