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
        ranges.clear();
        do {
            appendNext(ranges);
        } while (ranges.size() < count && ranges.position() < bytes);
        return converter.fromRanges().column();
    }

    private void appendNext(StringColumnBuffer ranges) {
        int prefix = sharesPrefixes ? prefixes[next] : 0;
        int suffix = suffixes[next++];
        in.requireValue(suffix);
        int width = converter.storage.width();
        ParquetDecodingException.damageUnless(
                prefix >= 0 && prefix <= lastLength && (width == 0 || prefix + suffix == width),
                "the length of a value is out of range");
        if (sharesPrefixes) {
            lastLength = prefix + suffix;
            if (last.length < lastLength) {
                in.claim(lastLength - last.length, "a value");
                last = Arrays.copyOf(last, lastLength);
            }
            System.arraycopy(in.bytes, in.position, last, prefix, suffix);
            ranges.append(last, 0, lastLength);
        } else {
            ranges.append(in.bytes, in.position, in.position + suffix);
        }
        in.position += suffix;
    }
}
