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
import io.dstream.internal.exec.Workers;
import io.dstream.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One column of any length, in pages, so that it grows without being copied. One thread at a time appends.
 *
 * <p>The rows that would fill the first page lie in several small ones, or a table of middling size would touch several times the memory
 * that it needs. For reading, all pages are cut into views of that small size.
 */
final class ColumnPages {
    /** Until it is full, the first small page grows by so many times, since most tables are small. */
    static final int GROWTH = 4;

    /** Lanes may run so far ahead of the appending that they make a page before the last is taken. */
    static final int SPARE_PAGES = 2;

    private static final int SMALL_PAGES_BITS = 3;
    private static final int FEWEST_VIEW_BITS = 12;

    /** Rows whose text is fetched together, few enough to be in cache when their turn comes. */
    private static final int BATCH = 256;

    private final Type type;
    private final int pageBits;
    private final int viewBits;
    private final List<ColumnBuffer> buffers = new ArrayList<>();

    /** Empty pages, which were made while earlier ones were being filled. */
    private final BlockingQueue<ColumnBuffer> sparePages = new ArrayBlockingQueue<>(SPARE_PAGES);

    /** Some late rows, which spare pages are sized by. */
    private volatile @Nullable Column lateRows;

    /** The bytes of the average row so far, which is what pages are charged by. */
    private volatile long meanBytes = Integer.MAX_VALUE;

    private long heldBytes;
    private int size;
    private int room;
    private Column[] views = {};
    private boolean hasNulls;
    private @Nullable CodedText coded;

    ColumnPages(Type type, int pageBits) {
        this.type = type;
        this.pageBits = pageBits;
        this.viewBits = viewBits(pageBits);
    }

    /** Returns the logarithm of the rows in a view, given that of the rows in a page. */
    static int viewBits(int pageBits) {
        return Math.min(pageBits, Math.max(pageBits - SMALL_PAGES_BITS, FEWEST_VIEW_BITS));
    }

    void append(Column column) {
        for (int from = 0; from < column.size(); ) {
            int count = makeRoom(column, from);
            ColumnBuffer last = buffers.get(buffers.size() - 1);
            last.append(column, from, from + count);
            heldBytes += column.byteSize(from, from + count);
            meanBytes = heldBytes / (size + count);
            if (buffers.size() == 1 || last.size() >= 1 << viewBits) {
                lateRows = last.column();
            }
            from += count;
            size += count;
            room -= count;
        }
    }

    /** Returns how many of the rows from a given one the last page then has room for. */
    private int makeRoom(Column column, int from) {
        int wanted = column.size() - from;
        int viewRows = 1 << viewBits;
        if (size == 0) {
            room = Math.min(wanted, viewRows);
            buffers.add(newBuffer(room, column));
        } else if (room == 0 && size < viewRows) {
            Column first = buffers.get(0).column();
            room = Math.min(GROWTH * size, viewRows) - size;
            buffers.set(0, newBuffer(size + room, first));
            buffers.get(0).append(first, 0, size);
        } else if (room == 0) {
            boolean isSmall = size < 1 << pageBits;
            room = isSmall ? viewRows : 1 << pageBits;
            ColumnBuffer spare = isSmall ? null : sparePages.poll();
            buffers.add(
                    spare == null
                            ? newBuffer(room, buffers.get(buffers.size() - 1).column())
                            : spare);
        }
        return Math.min(wanted, room);
    }

    /** Makes a page for later. Any thread may, while another appends: fresh memory costs more than to fill it. */
    void preparePage() {
        Column sample = lateRows;
        if (sample != null && sparePages.remainingCapacity() > 0) {
            sparePages.offer(newBuffer(1 << pageBits, sample));
        }
    }

    /** Returns an empty buffer that need not grow for so many rows, if they are like those of a sample. */
    private ColumnBuffer newBuffer(int rows, Column sample) {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        if (buffer instanceof LongColumnBuffer longs) {
            longs.resize(rows);
        } else if (buffer instanceof DoubleColumnBuffer doubles) {
            doubles.resize(rows);
        } else if (buffer instanceof StringColumnBuffer text) {
            // The longest row may be like no other.
            long bytes = sample.byteSize(0, sample.size())
                    - (long) Long.BYTES * sample.size()
                    - RowSummary.longest((StringColumn) sample);
            long expected = bytes * rows / Math.max(sample.size() - 1, 1);
            // So may a whole sample, which can be far smaller than this page.
            long reserved = Math.min(expected * 17 / 16, meanBytes * rows * 3 / 2);
            text.borrow(new byte[0], rows);
            text.reserve(Math.min(reserved + Words.COPY_ROOM, RowPages.MOST_PAGE_BYTES));
        }
        buffer.clear();
        return buffer;
    }

    /** Ends the appending, perhaps with a null. Any thread may then read. */
    void freeze(boolean addsNull) {
        sparePages.clear();
        lateRows = null;
        if (addsNull) {
            if (room == 0 && size % (1 << viewBits) == 0) {
                buffers.add(ColumnBuffer.of(type));
            }
            buffers.get(buffers.size() - 1).appendNull();
        }
        List<Column> all = new ArrayList<>();
        for (ColumnBuffer buffer : buffers) {
            Column page = buffer.column();
            hasNulls |= page.mayHaveNulls();
            for (int from = 0; from < page.size(); from += 1 << viewBits) {
                all.add(page.slice(from, Math.min(from + (1 << viewBits), page.size())));
            }
        }
        views = all.toArray(new Column[0]);
        buffers.clear();
    }

    /** Gives frozen text codes if it has few values, in so many parts side by side, and returns the memory that those take. */
    long code(int parts, Workers workers) {
        coded = type.equals(Type.STRING) ? CodedText.of(views, viewBits, parts, workers) : null;
        return coded == null ? 0 : coded.bytes();
    }

    /** Returns a view of some rows that lie in one of its own. */
    Column slice(int from, int to) {
        int start = from & ((1 << viewBits) - 1);
        return views[from >>> viewBits].slice(start, start + to - from);
    }

    long byteSize(int row) {
        int at = row & ((1 << viewBits) - 1);
        return views[row >>> viewBits].byteSize(at, at + 1);
    }

    /** Copies rows out of the pages, for one lane. Its loops are short, so that many of their cache misses overlap. */
    final class Gatherer {
        private final ColumnBuffer buffer = ColumnBuffer.of(type);
        private final int[] starts = new int[type.isHeldAsBytes() ? BATCH : 0];
        private final CodedText.@Nullable Gatherer byCodes = coded == null ? null : coded.new Gatherer();

        @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
        private int fetched;

        /** Returns the rows that the start of an array lists, valid until the next call. */
        Column gather(int[] rows, int count) {
            if (byCodes != null) {
                return byCodes.gather(rows, count);
            }
            if (views.length == 1) {
                buffer.gather(views[0], rows, count);
                return buffer.column();
            }
            if (buffer instanceof LongColumnBuffer longs) {
                gatherLongs(rows, count, longs.resize(count));
            } else if (buffer instanceof DoubleColumnBuffer doubles) {
                gatherDoubles(rows, count, doubles.resize(count));
            } else if (buffer instanceof StringColumnBuffer text) {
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
            int mask = (1 << viewBits) - 1;
            for (int index = 0; index < count; index++) {
                values[index] = ((LongColumn) views[rows[index] >>> viewBits]).raw(rows[index] & mask);
            }
        }

        private void gatherDoubles(int[] rows, int count, double[] values) {
            int mask = (1 << viewBits) - 1;
            for (int index = 0; index < count; index++) {
                values[index] = ((DoubleColumn) views[rows[index] >>> viewBits]).raw(rows[index] & mask);
            }
        }

        private void gatherText(int[] rows, int count, StringColumnBuffer text) {
            text.resize(count);
            for (int from = 0; from < count; from += BATCH) {
                int size = Math.min(BATCH, count - from);
                findStarts(rows, from, size);
                fetchText(rows, from, size);
                copyText(rows, from, size, text);
            }
        }

        private void findStarts(int[] rows, int from, int count) {
            int mask = (1 << viewBits) - 1;
            for (int index = 0; index < count; index++) {
                starts[index] =
                        ((StringColumn) views[rows[from + index] >>> viewBits]).start(rows[from + index] & mask);
            }
        }

        /** Java cannot prefetch, but these loads do not wait for each other, as those of the copies do. */
        private void fetchText(int[] rows, int from, int count) {
            int sum = 0;
            for (int index = 0; index < count; index++) {
                byte[] bytes = ((StringColumn) views[rows[from + index] >>> viewBits]).bytes();
                int last = starts[index] + Words.COPY_ROOM - 1;
                sum += last < bytes.length ? bytes[starts[index]] + bytes[last] : 0;
            }
            fetched = sum;
        }

        /** The text of a row ends where that of the next starts, which is in cache by now. */
        private void copyText(int[] rows, int from, int count, StringColumnBuffer text) {
            for (int index = 0; index < count; index++) {
                StringColumn view = (StringColumn) views[rows[from + index] >>> viewBits];
                int row = rows[from + index] & ((1 << viewBits) - 1);
                text.put(
                        from + index,
                        view.bytes(),
                        starts[index],
                        row + 1 < view.size() ? view.start(row + 1) : view.end(row));
            }
        }

        private void gatherNested(int[] rows, int count) {
            buffer.clear();
            for (int index = 0; index < count; index++) {
                int at = rows[index] & ((1 << viewBits) - 1);
                buffer.append(views[rows[index] >>> viewBits], at, at + 1);
            }
        }

        private void gatherNulls(int[] rows, int count) {
            int mask = (1 << viewBits) - 1;
            for (int index = 0; index < count; index++) {
                if (views[rows[index] >>> viewBits].isNull(rows[index] & mask)) {
                    buffer.setNull(index);
                }
            }
        }
    }
}
