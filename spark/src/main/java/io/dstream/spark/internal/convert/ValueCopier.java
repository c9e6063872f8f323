package io.dstream.spark.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.spi.Diagnostic;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Appends values from Spark's rows and arrays to the buffer of one column. */
final class ValueCopier {
    private final ColumnBuffer buffer;
    private final String column;
    private final Type type;
    private final Type.Kind kind;
    private final ValueCopier[] children;

    ValueCopier(ColumnBuffer buffer, String column) {
        this.buffer = buffer;
        this.column = column;
        this.type = buffer.type();
        this.kind = type.kind();
        if (buffer instanceof ListColumnBuffer lists) {
            children = new ValueCopier[] {new ValueCopier(lists.elements(), column)};
        } else {
            children = new ValueCopier[type.fields().size()];
            Arrays.setAll(children, field -> new ValueCopier(((RecordColumnBuffer) buffer).field(field), column));
        }
    }

    ColumnBuffer buffer() {
        return buffer;
    }

    /** Appends one value, and returns about how many bytes it takes. */
    long copy(SpecializedGetters from, int at) {
        if (from.isNullAt(at)) {
            buffer.appendNull();
            return Long.BYTES;
        }
        long more = 0;
        switch (kind) {
            case FLOAT32 -> ((DoubleColumnBuffer) buffer).append(from.getFloat(at));
            case FLOAT64 -> ((DoubleColumnBuffer) buffer).append(from.getDouble(at));
            case STRING -> more = copyText(from.getUTF8String(at));
            case BINARY -> more = copyBytes(from.getBinary(at));
            case DECIMAL -> copyDecimal(from.getDecimal(at, type.precision(), type.scale()));
            case LIST -> more = copyList(from.getArray(at));
            case RECORD -> more = copyRecord(from.getStruct(at, children.length));
            default -> ((LongColumnBuffer) buffer).append(readLong(from, at));
        }
        return Long.BYTES + more;
    }

    private long readLong(SpecializedGetters from, int at) {
        return switch (kind) {
            case BOOL -> from.getBoolean(at) ? 1 : 0;
            case INT8 -> from.getByte(at);
            case INT16 -> from.getShort(at);
            case INT32, DATE -> from.getInt(at);
            case UINT8 -> unsigned(from.getShort(at));
            case UINT16 -> unsigned(from.getInt(at));
            case UINT32 -> unsigned(from.getLong(at));
            case UINT64 ->
                unsigned(from.getDecimal(at, SparkTypes.UINT64_DIGITS, 0).toJavaBigInteger());
            case TIME -> from.getLong(at) / SparkTypes.unitsPerTick(type);
            default -> from.getLong(at);
        };
    }

    private long unsigned(long value) {
        if (!type.holds(value)) {
            throw outOfRange(value);
        }
        return value;
    }

    private long unsigned(BigInteger value) {
        if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
            throw outOfRange(value);
        }
        return value.longValue();
    }

    /** A union keeps the metadata of its first side, whatever the second holds. */
    private DataException outOfRange(Number value) {
        return new DataException(
                Diagnostic.of("Column " + Messages.quote(column) + " came to Spark as " + type + ", but now holds "
                                + value + ". Clear its metadata with withMetadata, to keep Spark's wider type.")
                        .inColumn(column));
    }

    private void copyDecimal(Decimal value) {
        if (buffer instanceof LongColumnBuffer longs) {
            longs.append(value.toUnscaledLong());
        } else {
            buffer.appendObject(value.toJavaBigDecimal());
        }
    }

    private int copyText(UTF8String text) {
        StringColumnBuffer strings = (StringColumnBuffer) buffer;
        int length = text.numBytes();
        byte[] bytes = strings.reserve(length);
        int end = strings.position() + length;
        text.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + strings.position());
        if (Utf8Syntax.firstInvalid(bytes, strings.position(), end) != end) {
            throw new DataException(Diagnostic.of("Column " + Messages.quote(column)
                            + " holds text that is not UTF-8. Cast it to binary, or decode it by its true charset.")
                    .inColumn(column));
        }
        strings.finishRow(end);
        return length;
    }

    private int copyBytes(byte[] bytes) {
        ((StringColumnBuffer) buffer).append(bytes, 0, bytes.length);
        return bytes.length;
    }

    private long copyList(ArrayData elements) {
        long bytes = 0;
        for (int index = 0; index < elements.numElements(); index++) {
            bytes += children[0].copy(elements, index);
        }
        ((ListColumnBuffer) buffer).finishRow();
        return bytes;
    }

    private long copyRecord(InternalRow fields) {
        long bytes = 0;
        for (int field = 0; field < children.length; field++) {
            bytes += children[field].copy(fields, field);
        }
        ((RecordColumnBuffer) buffer).finishRow();
        return bytes;
    }
}
