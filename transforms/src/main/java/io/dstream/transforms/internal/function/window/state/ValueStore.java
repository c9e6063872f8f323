package io.dstream.transforms.internal.function.window.state;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Selection;
import io.dstream.Type;
import java.util.function.LongUnaryOperator;

/** Copies of the values that a kernel's handles stand for. It only grows, until it is told which are still used. */
final class ValueStore {
    /** Larger buffers are not kept for the next trimming. */
    private static final int MOST_SPARE_BYTES = 1 << 18;

    private final Type type;
    private final WordColumn handles;
    private final Selection used = new Selection();
    private ColumnBuffer values;
    private ColumnBuffer spare;
    private long bytes;
    private long usedBytes;

    ValueStore(Type type) {
        this.type = type;
        this.handles = new WordColumn(type);
        this.values = ColumnBuffer.of(type);
        this.spare = ColumnBuffer.of(type);
    }

    /** Copies a range of values, nulls included, and returns a column that has their handles in the same range. */
    WordColumn add(WordColumn loaded, int from, int to) {
        handles.reset(to);
        System.arraycopy(loaded.nulls, from, handles.nulls, from, to - from);
        for (int index = from; index < to; index++) {
            handles.words[index] = (long) values.size() + index - from;
        }
        append(loaded.values(from, to));
        return handles;
    }

    private void append(Column more) {
        values.append(more, 0, more.size());
        bytes += more.byteSize(0, more.size());
    }

    /** Returns the values by their handles, valid until it is changed. */
    Column values() {
        return values.column();
    }

    /** Returns what marks a handle as used, and gives the one that its value will have after {@link #trim}. */
    LongUnaryOperator startTrimming() {
        used.clear();
        return handle -> {
            used.add((int) handle);
            return used.size() - 1L;
        };
    }

    void trim() {
        ColumnBuffer kept = ColumnBuffer.of(type);
        kept.gather(values.column(), used);
        clear();
        append(kept.column());
        usedBytes = bytes;
    }

    /** Removes all values, which stay valid until the next time. */
    void clear() {
        ColumnBuffer old = values;
        values = spare;
        values.clear();
        spare = bytes > MOST_SPARE_BYTES ? ColumnBuffer.of(type) : old;
        bytes = 0;
        usedBytes = 0;
    }

    long bytes() {
        return bytes;
    }

    /** Returns what the values took when it was last trimmed. */
    long usedBytes() {
        return usedBytes;
    }
}
