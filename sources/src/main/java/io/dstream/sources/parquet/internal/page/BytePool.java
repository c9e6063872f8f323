package io.dstream.sources.parquet.internal.page;

import java.util.ArrayList;
import java.util.List;

/** Arrays for pages, which are used again because they are too large to collect cheaply. Any thread may use it. */
final class BytePool {
    private static final int SMALLEST_KEPT = 1 << 13;
    private static final int MOST_KEPT = 256;

    private final List<byte[]> idle = new ArrayList<>();
    private final long limit;
    private long idleBytes;

    /** Creates a pool that keeps at most so many bytes that are not in use. */
    BytePool(long limit) {
        this.limit = limit;
    }

    /** Returns an array of arbitrary contents that is at least so long. */
    byte[] take(int length) {
        if (length < SMALLEST_KEPT) {
            return new byte[length + length / 8];
        }
        synchronized (this) {
            // The latest is the likeliest to be in cache.
            for (int index = idle.size() - 1; index >= 0; index--) {
                int spare = idle.get(index).length - length;
                if (spare >= 0 && spare <= length / 2) {
                    idleBytes -= length + spare;
                    return idle.remove(index);
                }
            }
        }
        return new byte[length + length / 8];
    }

    synchronized void giveBack(byte[] bytes) {
        if (bytes.length >= SMALLEST_KEPT) {
            idle.add(bytes);
            idleBytes += bytes.length;
            while (idleBytes > limit || idle.size() > MOST_KEPT) {
                idleBytes -= idle.remove(0).length;
            }
        }
    }

    synchronized void clear() {
        idle.clear();
        idleBytes = 0;
    }
}
