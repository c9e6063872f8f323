package io.dstream.sources.arrow.internal.decode;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One column of one record batch, or a part of it, in Arrow's layout. A buffer is loaded when it is first used. */
public final class ArrayData {
    public final int length;
    final List<ArrayData> children;
    private final boolean hasValidity;
    private final List<Supplier<ArrowBuffer>> loaders;
    private final @Nullable ArrowBuffer[] buffers;

    /** Takes the buffers in Arrow's order, in which the validity comes first even if it is left empty. */
    public ArrayData(int length, boolean hasValidity, List<Supplier<ArrowBuffer>> loaders, List<ArrayData> children) {
        this.length = length;
        this.children = children;
        this.hasValidity = hasValidity && !loaders.isEmpty();
        this.loaders = loaders;
        this.buffers = new ArrowBuffer[loaders.size()];
    }

    /** Loads all of its buffers, and those of its children. */
    public void load() {
        for (int index = hasValidity ? 0 : 1; index < buffers.length; index++) {
            buffer(index);
        }
        children.forEach(ArrayData::load);
    }

    /** Returns a loaded array for another thread, which takes over the memory of that thread's fork of the column's last batch. */
    public ArrayData fork(@Nullable ArrayData last) {
        List<ArrayData> forks = new ArrayList<>(children.size());
        for (int index = 0; index < children.size(); index++) {
            forks.add(children.get(index).fork(last == null ? null : last.children.get(index)));
        }
        ArrayData fork = new ArrayData(length, hasValidity, loaders, forks);
        for (int index = 0; index < buffers.length; index++) {
            ArrowBuffer buffer = buffers[index];
            if (buffer != null) {
                fork.buffers[index] =
                        buffer.fork(last == null || index >= last.buffers.length ? null : last.buffers[index]);
            }
        }
        return fork;
    }

    /** Returns how many buffers there are for offsets or views to point into. */
    int textBuffers() {
        return buffers.length - 2;
    }

    /** Returns the buffer after the validity: the values, the offsets or the views. */
    ArrowBuffer primary() {
        return buffer(1);
    }

    /** Returns one of the buffers that offsets or views point into. */
    ArrowBuffer text(int index) {
        ArrayDecoder.require(index >= 0 && index < textBuffers(), "a view is out of range");
        return buffer(2 + index);
    }

    /** Returns the bytes of the validity that cover some rows, or null if no row is null. */
    @Nullable
    ByteBuffer validity(int from, int to) {
        return hasValidity ? buffer(0).view(from / Byte.SIZE, (to - 1) / Byte.SIZE + 1, 1) : null;
    }

    boolean isNull(int row) {
        return isNull(validity(row, row + 1), row, row);
    }

    /** Looks a row up in the validity of a range that starts at another. */
    static boolean isNull(@Nullable ByteBuffer validity, int from, int row) {
        return validity != null && (validity.get((row >> 3) - (from >> 3)) >> (row & 7) & 1) == 0;
    }

    private ArrowBuffer buffer(int index) {
        ArrowBuffer buffer = buffers[index];
        if (buffer == null) {
            buffer = loaders.get(index).get();
            buffers[index] = buffer;
        }
        return buffer;
    }
}
