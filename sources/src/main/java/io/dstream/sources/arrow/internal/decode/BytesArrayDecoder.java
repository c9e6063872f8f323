package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.io.Utf8Validator;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Strings and binary values: end to end with offsets, of one size, or as views. */
final class BytesArrayDecoder extends ArrayDecoder {
    private static final int VIEW_BYTES = 16;
    private static final int LONGEST_INLINE = 12;
    private static final int VIEWS_AT_ONCE = 1 << 13;

    private final Storage storage;
    private final int width;
    private long[] offsets = {};

    enum Storage {
        OFFSETS,
        FIXED,
        VIEWS
    }

    /** Takes the bytes of an offset, or of a value if all have one size. */
    BytesArrayDecoder(Type type, Storage storage, int width) {
        super(type);
        this.storage = storage;
        this.width = width;
    }

    static BytesArrayDecoder ofViews(Type type) {
        return new BytesArrayDecoder(type, Storage.VIEWS, VIEW_BYTES);
    }

    @Override
    long valueBytes(ArrayData array, int from, int to) {
        return switch (storage) {
            case FIXED -> {
                array.primary().requireRange(from, to, width);
                yield (long) (to - from) * width;
            }
            case OFFSETS -> {
                long start = offset(array, from, width);
                long end = offset(array, to, width);
                array.text(0).requireRange(start, end, 1);
                yield end - start;
            }
            case VIEWS -> {
                array.primary().requireRange(from, to, VIEW_BYTES);
                yield (long) (to - from) * VIEW_BYTES + (array.textBuffers() == 0 ? 0 : sumOfViews(array, from, to));
            }
        };
    }

    private static long sumOfViews(ArrayData array, int from, int to) {
        long bytes = 0;
        for (long first = from; first < to; first += VIEWS_AT_ONCE) {
            int start = (int) first;
            int end = (int) Math.min(first + VIEWS_AT_ONCE, to);
            ByteBuffer validity = array.validity(start, end);
            ByteBuffer views = array.primary().view(start, end, VIEW_BYTES);
            for (int row = start; row < end; row++) {
                bytes += ArrayData.isNull(validity, start, row)
                        ? 0
                        : Math.max(views.getInt((row - start) * VIEW_BYTES), 0);
            }
        }
        return bytes;
    }

    @Override
    public void decode(ArrayData array, int from, int to, ColumnBuffer out) {
        super.decode(array, from, to, out);
        if (type.kind() == Type.Kind.STRING && from < to && !passesAtOnce((StringColumnBuffer) out)) {
            requireUtf8((StringColumn) out.column());
        }
    }

    /** Between views lie bytes of no value, which could complete a character. */
    private boolean passesAtOnce(StringColumnBuffer text) {
        return storage == Storage.VIEWS
                ? Utf8Syntax.isAscii(text.column().bytes(), 0, text.position())
                : Utf8Validator.passes(text);
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        StringColumnBuffer text = (StringColumnBuffer) out;
        text.clear();
        if (storage == Storage.VIEWS) {
            copyViews(array, from, to, text);
        } else if (storage == Storage.FIXED) {
            copy(array.primary(), (long) from * width, (long) to * width, text);
            IntStream.rangeClosed(1, to - from).forEach(rows -> text.finishRow(rows * width));
        } else {
            offsets = offsets(array, from, to, width, offsets);
            copy(array.text(0), offsets[0], offsets[to - from], text);
            setRanges(offsets, to - from, text);
        }
    }

    /** The first row takes in all that was copied, until each is given its part. */
    private static void setRanges(long[] offsets, int rows, StringColumnBuffer text) {
        long first = offsets[0];
        text.resize(rows);
        text.finishRow(0, (int) (offsets[rows] - first));
        for (int row = 0; row < rows; row++) {
            text.set(row, (int) (offsets[row] - first), (int) (offsets[row + 1] - first));
        }
    }

    private static void copy(ArrowBuffer data, long start, long end, StringColumnBuffer text) {
        data.requireRange(start, end, 1);
        data.read(start, text.reserve(end - start), text.position(), (int) (end - start));
    }

    /** A view is a length, and then the value itself or its first bytes, the number of a buffer and an offset in that. */
    private static void copyViews(ArrayData array, int from, int to, StringColumnBuffer text) {
        int rows = to - from;
        text.resize(rows);
        copy(array.primary(), (long) from * VIEW_BYTES, (long) to * VIEW_BYTES, text);
        text.finishRow(0, rows * VIEW_BYTES);
        byte[] views = text.reserve(0);
        if (setInlineRanges(views, rows, text)) {
            return;
        }
        ByteBuffer validity = array.validity(from, to);
        for (int row = 0; row < rows; row++) {
            int at = row * VIEW_BYTES;
            int length = (int) Words.read(views, at);
            if (length < 0 || length > LONGEST_INLINE) {
                long place = Words.read(views, at + Long.BYTES);
                // These bytes are not text, and would fail the quick check for ASCII.
                Words.write(views, at, 0);
                Words.write(views, at + Long.BYTES, 0);
                int end = text.position();
                if (!ArrayData.isNull(validity, from, from + row)) {
                    copy(array.text((int) place), place >> Integer.SIZE, (place >> Integer.SIZE) + length, text);
                    views = text.reserve(0);
                    end += length;
                }
                text.finishRow(row, end);
            }
        }
    }

    /** Leaves each value where it lies in its view, and tells whether all are so short. */
    private static boolean setInlineRanges(byte[] views, int rows, StringColumnBuffer text) {
        int outOfRange = 0;
        for (int row = 0; row < rows; row++) {
            int start = row * VIEW_BYTES + Integer.BYTES;
            int length = (int) Words.read(views, row * VIEW_BYTES);
            outOfRange |= length | (LONGEST_INLINE - length);
            text.set(row, start, start + length);
        }
        return outOfRange >= 0;
    }

    /** Looks at each row, since a null one may hold any bytes. */
    private static void requireUtf8(StringColumn strings) {
        for (int row = 0; row < strings.size(); row++) {
            int end = strings.end(row);
            require(
                    strings.isNull(row) || Utf8Syntax.firstInvalid(strings.bytes(), strings.start(row), end) == end,
                    "a string is not valid UTF-8");
        }
    }
}
