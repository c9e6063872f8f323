package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import java.util.ArrayList;
import java.util.List;

/** One column of any length, in pages of equal rows, so that it grows without being copied. One thread at a time appends. */
final class ColumnPages {
    /** Until it is full, the first page grows by so many times, since most tables are small. */
    static final int GROWTH = 4;

    private final Type type;
    private final int pageBits;
    private final List<ColumnBuffer> buffers = new ArrayList<>();
    private int room;
    private Column[] pages = {};
    private boolean hasNulls;

    ColumnPages(Type type, int pageBits) {
        this.type = type;
        this.pageBits = pageBits;
    }

    void append(Column column) {
        for (int from = 0; from < column.size(); ) {
            int count = makeRoom(column, from);
            buffers.get(buffers.size() - 1).append(column, from, from + count);
            from += count;
            room -= count;
        }
    }

    /** Returns how many of the rows from a given one the last page then has room for. */
    private int makeRoom(Column column, int from) {
        int wanted = column.size() - from;
        int pageRows = 1 << pageBits;
        if (buffers.isEmpty()) {
            room = Math.min(wanted, pageRows);
            buffers.add(newBuffer(room, column));
        } else if (room == 0) {
            Column last = buffers.get(buffers.size() - 1).column();
            boolean isFull = last.size() == pageRows;
            room = (int) Math.min((long) GROWTH * last.size(), pageRows);
            ColumnBuffer buffer = newBuffer(room, last);
            if (isFull) {
                buffers.add(buffer);
            } else {
                buffer.append(last, 0, last.size());
                room -= last.size();
                buffers.set(0, buffer);
            }
        }
        return Math.min(wanted, room);
    }

    /** Returns an empty buffer that need not grow for so many rows, if they are like those of a sample. */
    private ColumnBuffer newBuffer(int rows, Column sample) {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        if (buffer instanceof LongColumnBuffer longs) {
            longs.resize(rows);
        } else if (buffer instanceof DoubleColumnBuffer doubles) {
            doubles.resize(rows);
        } else if (buffer instanceof StringColumnBuffer text) {
            long bytes = sample.byteSize(0, sample.size()) - (long) Long.BYTES * sample.size();
            text.borrow(new byte[0], rows);
            text.reserve(Math.min(bytes * rows / sample.size() * 17 / 16 + Words.COPY_ROOM, RowPages.MOST_PAGE_BYTES));
        }
        buffer.clear();
        return buffer;
    }

    /** Ends the appending, perhaps with a null. Any thread may then read. */
    void freeze(boolean addsNull) {
        if (addsNull) {
            if (buffers.isEmpty() || buffers.get(buffers.size() - 1).size() == 1 << pageBits) {
                buffers.add(ColumnBuffer.of(type));
            }
            buffers.get(buffers.size() - 1).appendNull();
        }
        pages = new Column[buffers.size()];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = buffers.get(page).column();
            hasNulls |= pages[page].mayHaveNulls();
        }
    }

    /** Returns a view of some rows of one page. */
    Column slice(int from, int to) {
        int start = from & ((1 << pageBits) - 1);
        return pages[from >>> pageBits].slice(start, start + to - from);
    }

    long byteSize(int row) {
        int at = row & ((1 << pageBits) - 1);
        return pages[row >>> pageBits].byteSize(at, at + 1);
    }

    /** Copies rows out of the pages, for one lane. Its loops are short, so that many of their cache misses overlap. */
    final class Gatherer {
        private final ColumnBuffer buffer = ColumnBuffer.of(type);
        private int[] starts = {};
        private int[] ends = {};

        /** Returns the rows that the start of an array lists, valid until the next call. */
        Column gather(int[] rows, int count) {
            if (pages.length == 1) {
                buffer.gather(pages[0], rows, count);
                return buffer.column();
            }
            if (buffer instanceof LongColumnBuffer longs) {
                gatherLongs(rows, count, longs.resize(count));
            } else if (buffer instanceof DoubleColumnBuffer doubles) {
                gatherDoubles(rows, count, doubles.resize(count));
            } else if (buffer instanceof StringColumnBuffer text) {
                gatherBounds(rows, count);
                gatherText(rows, count, text);
            } else {
                gatherNested(rows, count);
            }
            if (hasNulls && !type.isNested()) {
                gatherNulls(rows, count);
            }
            return buffer.column();
        }

        private void gatherLongs(int[] rows, int count, long[] values) {
            int mask = (1 << pageBits) - 1;
            for (int index = 0; index < count; index++) {
                values[index] = ((LongColumn) pages[rows[index] >>> pageBits]).raw(rows[index] & mask);
            }
        }

        private void gatherDoubles(int[] rows, int count, double[] values) {
            int mask = (1 << pageBits) - 1;
            for (int index = 0; index < count; index++) {
                values[index] = ((DoubleColumn) pages[rows[index] >>> pageBits]).raw(rows[index] & mask);
            }
        }

        private void gatherBounds(int[] rows, int count) {
            if (starts.length < count) {
                starts = new int[count + count / 4];
                ends = new int[starts.length];
            }
            int mask = (1 << pageBits) - 1;
            for (int index = 0; index < count; index++) {
                StringColumn page = (StringColumn) pages[rows[index] >>> pageBits];
                starts[index] = page.start(rows[index] & mask);
                ends[index] = page.end(rows[index] & mask);
            }
        }

        private void gatherText(int[] rows, int count, StringColumnBuffer text) {
            text.resize(count);
            for (int index = 0; index < count; index++) {
                text.put(index, ((StringColumn) pages[rows[index] >>> pageBits]).bytes(), starts[index], ends[index]);
            }
        }

        private void gatherNested(int[] rows, int count) {
            buffer.clear();
            for (int index = 0; index < count; index++) {
                int at = rows[index] & ((1 << pageBits) - 1);
                buffer.append(pages[rows[index] >>> pageBits], at, at + 1);
            }
        }

        private void gatherNulls(int[] rows, int count) {
            int mask = (1 << pageBits) - 1;
            for (int index = 0; index < count; index++) {
                if (pages[rows[index] >>> pageBits].isNull(rows[index] & mask)) {
                    buffer.setNull(index);
                }
            }
        }
    }
}
