package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.Utf8Check;
import io.dstream.text.Utf8Syntax;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseLargeVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;

/** Strings and binary values: end to end with offsets, of one size, or as views. */
final class BytesDecoder extends Decoder {
    private static final int VIEW_BYTES = 16;
    private static final int LONGEST_INLINE = 12;

    private long[] offsets = {};

    BytesDecoder(Type type) {
        super(type);
    }

    @Override
    void decode(FieldVector vector, int from, int to, ColumnBuffer out) {
        super.decode(vector, from, to, out);
        if (type.kind() == Type.Kind.STRING && from < to && !Utf8Check.passes((StringColumnBuffer) out)) {
            requireUtf8((StringColumn) out.column());
        }
    }

    @Override
    void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
        StringColumnBuffer text = (StringColumnBuffer) out;
        text.clear();
        if (vector instanceof BaseVariableWidthViewVector views) {
            copyViews(views, from, to, text);
        } else if (vector instanceof FixedSizeBinaryVector fixed) {
            ByteBuffer data = view(vector.getDataBuffer(), from, to, fixed.getByteWidth());
            data.get(text.reserve(data.remaining()), 0, data.remaining());
            IntStream.rangeClosed(1, to - from).forEach(rows -> text.finishRow(rows * fixed.getByteWidth()));
        } else {
            offsets = offsets(
                    vector,
                    from,
                    to,
                    vector instanceof BaseLargeVariableWidthVector ? Long.BYTES : Integer.BYTES,
                    offsets);
            ByteBuffer data = view(vector.getDataBuffer(), offsets[0], offsets[to - from], 1);
            data.get(text.reserve(data.remaining()), 0, data.remaining());
            for (int row = 1; row <= to - from; row++) {
                text.finishRow((int) (offsets[row] - offsets[0]));
            }
        }
    }

    /** A view is a length, and then the value itself or its first bytes, the number of a buffer and an offset in that. */
    private static void copyViews(BaseVariableWidthViewVector vector, int from, int to, StringColumnBuffer text) {
        ByteBuffer views = view(vector.getDataBuffer(), from, to, VIEW_BYTES);
        List<ArrowBuf> buffers = vector.getDataBuffers();
        for (int row = 0; row < to - from; row++) {
            int at = row * VIEW_BYTES;
            int length = vector.isNull(from + row) ? 0 : views.getInt(at);
            if (length <= LONGEST_INLINE) {
                views.get(at + Integer.BYTES, text.reserve(length), text.position(), length);
            } else {
                ArrowBuf data = buffers.get(views.getInt(at + 2 * Integer.BYTES));
                long start = views.getInt(at + 3 * Integer.BYTES);
                require(start >= 0 && start + length <= data.capacity(), "a view is out of range");
                data.getBytes(start, text.reserve(length), text.position(), length);
            }
            text.finishRow(text.position() + length);
        }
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
