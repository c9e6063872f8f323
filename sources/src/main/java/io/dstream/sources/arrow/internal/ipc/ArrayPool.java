package io.dstream.sources.arrow.internal.ipc;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lends arrays up to a total size, and uses them again. Any thread may call it. */
final class ArrayPool {
    private static final int LARGEST_ARRAY = 1 << 30;

    /** Lengths are rounded up to so many for each power of two, so that an array suits the next batch too. */
    private static final int SIZES_PER_DOUBLING = 8;

    private final long limit;
    private final Map<Integer, Deque<byte[]>> idle = new HashMap<>();
    private long idleBytes;
    private long lent;

    ArrayPool(long limit) {
        this.limit = limit;
    }

    /** Returns an array of at least a length, or null if there is no room for it. */
    synchronized byte @Nullable [] borrow(long length) {
        long step = Math.max(Long.highestOneBit(length) / SIZES_PER_DOUBLING, 1);
        long size = (length + step - 1) / step * step;
        if (length > LARGEST_ARRAY || size > limit - lent) {
            return null;
        }
        Deque<byte[]> ofSize = idle.get((int) size);
        byte[] array = ofSize == null ? null : ofSize.poll();
        if (array != null) {
            idleBytes -= size;
        } else {
            if (idleBytes + size > Math.min(limit - lent, 2 * (lent + size) + (limit >> 6))) {
                idle.clear();
                idleBytes = 0;
            }
            array = new byte[(int) size];
        }
        lent += size;
        return array;
    }

    synchronized void giveBack(byte[] array) {
        idle.computeIfAbsent(array.length, size -> new ArrayDeque<>()).push(array);
        idleBytes += array.length;
        lent -= array.length;
    }

    synchronized long lent() {
        return lent;
    }
}
