package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;

/** Decodes values of one width that are stored as all their first bytes, then all their second bytes, and so on. */
final class ByteStreamSplitDecoder implements PageDecoder {
    private final PageBytes in;
    private final PhysicalConverter converter;
    private byte[] joined = {};
    private byte[] part = {};
    private int next;

    ByteStreamSplitDecoder(PageBytes in, PhysicalConverter converter) {
        this.in = in;
        this.converter = converter;
    }

    @Override
    public Column read(int count, long bytes) {
        int width = converter.storage.width();
        int total = in.remaining() / width;
        ParquetDecodingException.damageUnless(
                in.remaining() % width == 0 && count <= total - next, "a page ends before its values do");
        in.requireValue(width);
        int fitting = (int) Math.max(1, Math.min(count, bytes / width));
        if (joined.length < fitting * width + Long.BYTES) {
            joined = new byte[fitting * width + Long.BYTES];
            part = new byte[fitting];
        }
        for (int lane = 0; lane < width; lane++) {
            in.peek(lane * total + next, part, fitting);
            interleave(fitting, lane, width);
        }
        next += fitting;
        return converter.fromPlain(joined, 0, fitting).column();
    }

    private void interleave(int count, int lane, int width) {
        for (int index = 0; index < count; index++) {
            joined[lane + index * width] = part[index];
        }
    }
}
