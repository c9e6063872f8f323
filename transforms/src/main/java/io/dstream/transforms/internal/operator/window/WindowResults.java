package io.dstream.transforms.internal.operator.window;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import org.jspecify.annotations.Nullable;

/** Hands out the results of a {@link WindowFunction} for as many rows at a time as its reader has. */
final class WindowResults {
    private static final int MAX_REPEATED_ROWS = 8192;

    private final Dstream stream;
    private final boolean repeats;
    private final int firstColumn;
    private final ColumnBuffer[] buffers;

    private int row;

    /** How often the result at the row has been handed out. */
    private long used;

    /** The rows that the rest of the chunk stands for. */
    private long available;

    private int[] picks = {};

    WindowResults(WindowFunction function, Dstream rows, Run run) {
        stream = function.open(rows, run);
        repeats = function.repeats();
        buffers = function.types().stream().map(ColumnBuffer::of).toArray(ColumnBuffer[]::new);
        firstColumn = stream.schema().size() - buffers.length - (repeats ? 1 : 0);
    }

    boolean repeats() {
        return repeats;
    }

    /** Returns for how many rows it can answer at once, which is 0 only at the end. */
    int available() {
        while (available == 0 && stream.next()) {
            row = 0;
            available = repeats ? total(counts()) : stream.chunk().size();
        }
        return (int) (repeats ? Math.min(available, MAX_REPEATED_ROWS) : available);
    }

    private LongColumn counts() {
        return (LongColumn) stream.chunk().column(firstColumn + buffers.length);
    }

    private static long total(LongColumn counts) {
        long total = 0;
        for (int index = 0; index < counts.size(); index++) {
            total += counts.raw(index);
        }
        return total;
    }

    /** Puts the results for some of the available rows in an array, and returns the index after them. */
    int take(int count, @Nullable Column[] results, int first) {
        available -= count;
        if (repeats) {
            pick(counts(), count);
        } else {
            row += count;
        }
        for (int index = 0; index < buffers.length; index++) {
            if (repeats) {
                buffers[index].gather(stream.chunk().column(firstColumn + index), picks, count);
                results[first + index] = buffers[index].column();
            } else if (stream.chunk().has(firstColumn + index)) {
                results[first + index] =
                        stream.chunk().column(firstColumn + index).slice(row - count, row);
            }
        }
        return first + buffers.length;
    }

    private void pick(LongColumn counts, int count) {
        if (picks.length < count) {
            picks = new int[count + count / 4];
        }
        for (int index = 0; index < count; index++) {
            picks[index] = row;
            boolean isUsedUp = ++used == counts.raw(row);
            row += isUsedUp ? 1 : 0;
            used = isUsedUp ? 0 : used;
        }
    }

    void close() {
        stream.close();
    }
}
