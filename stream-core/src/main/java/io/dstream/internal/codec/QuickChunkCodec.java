package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Chunks as bytes, for rows that are read back once, in place of being parsed again. Choosing the best encoding, as a {@link
 * ChunkCodec} does, would cost more than the parsing. So floats stay as they are, and integers become differences of as many whole
 * bytes as the largest needs, or else runs, as the keys and numbers of segments are. Text that repeats becomes codes. For one thread.
 */
final class QuickChunkCodec {
    /** The bytes that must follow a chunk in its array, because whole words are read and written. */
    static final int SLACK = Words.COPY_ROOM;

    private static final int ABSENT = 0;
    private static final int WITHOUT_NULLS = 1;
    private static final int WITH_NULLS = 2;

    /** Stands in place of the width of differences. */
    private static final byte RUNS = -1;

    private static final int RUN_BYTES = 2 * Long.BYTES;
    private static final int FEWEST_ROWS_PER_RUN = 64;

    private final Schema schema;
    private final @Nullable ColumnBuffer[] buffers;
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer lengths = new LongColumnBuffer(Type.INT64);
    private @Nullable ColumnCodec nested;
    private @Nullable TextCoder coder;
    private byte[] bytes = {};
    private int at;

    QuickChunkCodec(Schema schema) {
        this.schema = schema;
        this.buffers = new ColumnBuffer[schema.size()];
    }

    /** Puts a chunk, which may lack columns, at the start of {@link #bytes}, and returns its length. */
    int write(Chunk chunk) {
        at = 0;
        // The word for the length is filled in last.
        writeWord(0);
        writeWord(chunk.size());
        for (int position = 0; position < schema.size(); position++) {
            if (chunk.has(position)) {
                write(chunk.column(position));
            } else {
                writeByte(ABSENT);
            }
        }
        if (schema.isSegmented()) {
            writeLongs(chunk.segments());
        }
        Words.write(bytes, 0, at);
        return at;
    }

    /** Returns the length of a chunk, which its first word tells. */
    static int lengthAt(byte[] written, int start) {
        return (int) Words.read(written, start);
    }

    byte[] bytes() {
        return bytes;
    }

    private void write(Column column) {
        boolean writesNulls = column.mayHaveNulls() && !column.type().isNested();
        writeByte(writesNulls ? WITH_NULLS : WITHOUT_NULLS);
        if (column instanceof LongColumn longs) {
            writeLongs(longs);
        } else if (column instanceof DoubleColumn floats) {
            reserve((long) column.size() * Double.BYTES);
            at = putFloats(floats, bytes, at);
        } else if (column instanceof StringColumn texts) {
            writeTexts(texts);
        } else {
            writeNested(column);
        }
        if (writesNulls) {
            reserve(column.size());
            at = putNulls(column, bytes, at);
        }
    }

    /** Starts with the number of entries in a dictionary, which is 0 if there is none. */
    private void writeTexts(StringColumn column) {
        StringColumn dictionary = coder().encode(column);
        writeWord(dictionary == null ? 0 : dictionary.size());
        writePlainTexts(dictionary == null ? column : dictionary);
        if (dictionary != null) {
            reserve(column.size());
            coder().putCodes(column.size(), bytes, at);
            at += column.size();
        }
    }

    private void writePlainTexts(StringColumn column) {
        reserve(measure(column, lengths.resize(column.size())));
        int start = at;
        at = putTexts(column, bytes, start + Long.BYTES);
        Words.write(bytes, start, at);
        writeLongs(lengths.column());
    }

    private void writeLongs(LongColumn column) {
        int mostRuns = column.size() / FEWEST_ROWS_PER_RUN;
        reserve(1 + (long) mostRuns * RUN_BYTES);
        int endOfRuns = putRuns(column, mostRuns, bytes, at + 1);
        if (endOfRuns < 0) {
            writeDifferences(column);
        } else {
            bytes[at] = RUNS;
            at = endOfRuns;
        }
    }

    /** Puts the value and the end of each run of equal values, or returns -1 if there are too many. */
    private static int putRuns(LongColumn column, int mostRuns, byte[] out, int start) {
        int position = start;
        for (int row = 0, runs = 0; row < column.size(); position += RUN_BYTES) {
            if (++runs > mostRuns) {
                return -1;
            }
            Words.write(out, position, column.raw(row));
            row = endOfRun(column, row);
            Words.write(out, position + Long.BYTES, row);
        }
        return position;
    }

    private static int endOfRun(LongColumn column, int start) {
        long value = column.raw(start);
        int end = start + 1;
        while (end < column.size() && column.raw(end) == value) {
            end++;
        }
        return end;
    }

    private void writeDifferences(LongColumn column) {
        int width = (Long.SIZE - Long.numberOfLeadingZeros(bitsOfDifferences(column)) + Byte.SIZE - 1) / Byte.SIZE;
        writeByte(width);
        writeWord(column.raw(0));
        reserve((long) column.size() * width);
        at = putDifferences(column, width, bytes, at);
    }

    private static long bitsOfDifferences(LongColumn column) {
        long bits = 0;
        for (int row = 1; row < column.size(); row++) {
            bits |= zigzag(column.raw(row) - column.raw(row - 1));
        }
        return bits;
    }

    private static int putDifferences(LongColumn column, int width, byte[] out, int start) {
        int position = start;
        for (int row = 1; row < column.size(); row++, position += width) {
            Words.write(out, position, zigzag(column.raw(row) - column.raw(row - 1)));
        }
        return position;
    }

    /** Moves the sign to the lowest bit, so that small numbers of either sign have few bits. */
    private static long zigzag(long value) {
        return value << 1 ^ value >> 63;
    }

    private static int putFloats(DoubleColumn column, byte[] out, int start) {
        int position = start;
        for (int row = 0; row < column.size(); row++, position += Double.BYTES) {
            Words.write(out, position, Double.doubleToRawLongBits(column.raw(row)));
        }
        return position;
    }

    /** Notes the length of each text, and returns the room for them all, after a word that says where they end. */
    private static long measure(StringColumn column, long[] lengths) {
        long total = Long.BYTES;
        for (int row = 0; row < column.size(); row++) {
            lengths[row] = (long) column.end(row) - column.start(row);
            total += lengths[row];
        }
        return total;
    }

    private static int putTexts(StringColumn column, byte[] out, int start) {
        int position = start;
        for (int row = 0; row < column.size(); row++) {
            int length = column.end(row) - column.start(row);
            Words.copy(column.bytes(), column.start(row), out, position, length);
            position += length;
        }
        return position;
    }

    private static int putNulls(Column column, byte[] out, int start) {
        for (int row = 0; row < column.size(); row++) {
            out[start + row] = (byte) (column.isNull(row) ? 1 : 0);
        }
        return start + column.size();
    }

    private void writeNested(Column column) {
        Output out = new Output(1 << 12, -1);
        nested().write(column, out);
        reserve(out.position());
        System.arraycopy(out.getBuffer(), 0, bytes, at, out.position());
        at += out.position();
    }

    private ColumnCodec nested() {
        nested = nested == null ? new ColumnCodec() : nested;
        return nested;
    }

    private TextCoder coder() {
        coder = coder == null ? new TextCoder() : coder;
        return coder;
    }

    private void writeWord(long word) {
        reserve(Long.BYTES);
        Words.write(bytes, at, word);
        at += Long.BYTES;
    }

    private void writeByte(int value) {
        reserve(1);
        bytes[at++] = (byte) value;
    }

    private void reserve(long more) {
        long needed = at + more + SLACK;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(needed + needed / 4));
        }
    }

    /** Returns the chunk that starts an array, valid until the next call. Its text points into the array. */
    Chunk read(byte[] written) {
        bytes = written;
        at = Long.BYTES;
        int rows = (int) readWord();
        Column[] columns = new Column[schema.size()];
        for (int position = 0; position < columns.length; position++) {
            int presence = bytes[at++];
            if (presence != ABSENT) {
                ColumnBuffer buffer = buffers[position];
                buffer = buffer == null ? ColumnBuffer.of(schema.field(position).type()) : buffer;
                buffers[position] = buffer;
                read(buffer, rows, presence == WITH_NULLS);
                columns[position] = buffer.column();
            }
        }
        if (schema.isSegmented()) {
            readLongs(segments.resize(rows), rows);
        }
        return Chunk.of(schema, rows, columns, schema.isSegmented() ? segments.column() : null);
    }

    private void read(ColumnBuffer buffer, int rows, boolean hasNulls) {
        if (buffer instanceof LongColumnBuffer longs) {
            readLongs(longs.resize(rows), rows);
        } else if (buffer instanceof DoubleColumnBuffer floats) {
            ByteBuffer.wrap(bytes, at, rows * Double.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .get(floats.resize(rows), 0, rows);
            at += rows * Double.BYTES;
        } else if (buffer instanceof StringColumnBuffer texts) {
            readTexts(texts, rows);
        } else {
            Input in = new Input(bytes, at, bytes.length - at);
            nested().read(in, buffer, rows);
            at = in.position();
        }
        if (hasNulls) {
            setNulls(buffer, bytes, at);
            at += rows;
        }
    }

    private void readTexts(StringColumnBuffer buffer, int rows) {
        int entries = (int) readWord();
        readPlainTexts(buffer, entries == 0 ? rows : entries);
        if (entries > 0) {
            // A dictionary must never change.
            coder().decode((StringColumn) buffer.column().copy(), bytes, at, rows, buffer);
            at += rows;
        }
    }

    private void readPlainTexts(StringColumnBuffer buffer, int rows) {
        int start = at + Long.BYTES;
        at = (int) readWord();
        long[] sizes = lengths.resize(rows);
        readLongs(sizes, rows);
        buffer.borrow(bytes, rows);
        setRanges(buffer, sizes, start);
    }

    private void readLongs(long[] values, int rows) {
        int width = bytes[at++];
        if (width == RUNS) {
            readRuns(values, rows);
        } else {
            values[0] = readWord();
            at = addDifferences(bytes, at, width, values, rows);
        }
    }

    private void readRuns(long[] values, int rows) {
        for (int row = 0; row < rows; ) {
            long value = readWord();
            int end = (int) readWord();
            Arrays.fill(values, row, end, value);
            row = end;
        }
    }

    private static int addDifferences(byte[] in, int start, int width, long[] values, int rows) {
        long mask = width == 0 ? 0 : -1L >>> (-width * Byte.SIZE);
        long value = values[0];
        int position = start;
        for (int row = 1; row < rows; row++, position += width) {
            long zigzag = Words.read(in, position) & mask;
            value += zigzag >>> 1 ^ -(zigzag & 1);
            values[row] = value;
        }
        return position;
    }

    private static void setRanges(StringColumnBuffer texts, long[] sizes, int first) {
        int start = first;
        for (int row = 0; row < texts.size(); row++) {
            texts.set(row, start, start + (int) sizes[row]);
            start += (int) sizes[row];
        }
    }

    private static void setNulls(ColumnBuffer buffer, byte[] flags, int start) {
        int end = start + buffer.size();
        for (int at = Words.indexOf(flags, start, end, (byte) 1);
                at < end;
                at = Words.indexOf(flags, at + 1, end, (byte) 1)) {
            buffer.setNull(at - start);
        }
    }

    private long readWord() {
        at += Long.BYTES;
        return Words.read(bytes, at - Long.BYTES);
    }
}
