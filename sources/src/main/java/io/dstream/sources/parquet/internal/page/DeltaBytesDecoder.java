package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.StringColumnBuffer;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.util.Arrays;

/** Decodes byte strings whose lengths come first, and of which each may start with a part of the one before. */
final class DeltaBytesDecoder implements PageDecoder {
    private final PageBytes in;
    private final PhysicalConverter converter;
    private final int entries;
    private final boolean sharesPrefixes;
    private int[] prefixes = {};
    private int[] suffixes = {};
    private int next;
    private byte[] last = {};
    private int lastLength;

    DeltaBytesDecoder(PageBytes in, PhysicalConverter converter, int entries, boolean sharesPrefixes) {
        this.in = in;
        this.converter = converter;
        this.entries = entries;
        this.sharesPrefixes = sharesPrefixes;
    }

    @Override
    public Column read(int count, long bytes) {
        if (next == 0) {
            prefixes = sharesPrefixes ? DeltaBlocks.readLengths(in, entries) : prefixes;
            suffixes = DeltaBlocks.readLengths(in, entries);
            ParquetDecodingException.damageUnless(
                    !sharesPrefixes || prefixes.length == suffixes.length, "a page has two counts");
        }
        ParquetDecodingException.damageUnless(count <= suffixes.length - next, "a page ends before its values do");
        StringColumnBuffer ranges = converter.ranges;
        if (sharesPrefixes) {
            ranges.clear();
            do {
                appendNext(ranges);
            } while (ranges.size() < count && ranges.position() < bytes);
        } else {
            pointAtNext(ranges, count, bytes);
        }
        return converter.fromRanges().column();
    }

    /** Values that share nothing lie end to end in the page, and are not copied. */
    private void pointAtNext(StringColumnBuffer ranges, int count, long bytes) {
        in.requireValue(suffixes[next]);
        int width = converter.storage.width();
        long total = 0;
        int fitting = 0;
        do {
            int length = suffixes[next + fitting++];
            requireLength(length >= 0 && (width == 0 || length == width));
            total += length;
        } while (fitting < count && total + suffixes[next + fitting] <= bytes);
        in.require(total);
        ranges.borrow(in.bytes, fitting);
        int start = in.position;
        for (int row = 0; row < fitting; row++) {
            int end = start + suffixes[next + row];
            ranges.set(row, start, end);
            start = end;
        }
        in.position = start;
        next += fitting;
    }

    private void appendNext(StringColumnBuffer ranges) {
        int prefix = prefixes[next];
        int suffix = suffixes[next++];
        in.requireValue(suffix);
        int width = converter.storage.width();
        requireLength(prefix >= 0 && prefix <= lastLength && (width == 0 || prefix + suffix == width));
        lastLength = prefix + suffix;
        if (last.length < lastLength) {
            in.claim(lastLength - last.length, "a value");
            last = Arrays.copyOf(last, lastLength);
        }
        System.arraycopy(in.bytes, in.position, last, prefix, suffix);
        ranges.append(last, 0, lastLength);
        in.position += suffix;
    }

    private static void requireLength(boolean isInRange) {
        ParquetDecodingException.damageUnless(isInRange, "the length of a value is out of range");
    }
}
