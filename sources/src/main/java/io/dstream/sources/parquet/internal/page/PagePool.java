package io.dstream.sources.parquet.internal.page;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory of pages and of their decoded numbers, which is too large to collect cheaply. Any thread may use it. */
final class PagePool {
    private static final int SMALLEST_KEPT = 1 << 13;
    private static final int MOST_KEPT = 256;

    private final List<Idle> idle = new ArrayList<>();
    private final long limit;
    private long idleBytes;

    /** An array, whose kind is its class, or a buffer, whose kind is its type. */
    private record Idle(Object memory, Object kind, long bytes) {}

    /** Creates a pool that keeps at most so many bytes that are not in use. */
    PagePool(long limit) {
        this.limit = limit;
    }

    /** Returns an array of arbitrary contents that is at least so long. */
    byte[] take(int length) {
        return takeIdle(byte[].class, length) instanceof byte[] bytes ? bytes : new byte[length + length / 8];
    }

    /** Does the same for ints. */
    int[] takeInts(int length) {
        return takeIdle(int[].class, (long) length * Integer.BYTES) instanceof int[] ints
                ? ints
                : new int[length + length / 8];
    }

    /** Returns a buffer for so many values, which is a new one for text. */
    ColumnBuffer take(Type type, int count) {
        if (!type.isHeldAsBytes() && takeIdle(type, (long) count * Long.BYTES) instanceof ColumnBuffer numbers) {
            return numbers;
        }
        ColumnBuffer buffer = ColumnBuffer.of(type);
        reserveNumbers(buffer, count + count / 8);
        return buffer;
    }

    /** Returns how many numbers a buffer then has room for. */
    private static int reserveNumbers(ColumnBuffer buffer, int count) {
        if (buffer instanceof DoubleColumnBuffer floats) {
            return floats.resize(count).length;
        }
        return buffer instanceof LongColumnBuffer longs ? longs.resize(count).length : 0;
    }

    private synchronized @Nullable Object takeIdle(Object kind, long bytes) {
        // The latest is the likeliest to be in cache.
        for (int index = bytes < SMALLEST_KEPT ? -1 : idle.size() - 1; index >= 0; index--) {
            Idle found = idle.get(index);
            if (found.bytes >= bytes && found.bytes - bytes <= bytes / 2 && found.kind.equals(kind)) {
                idleBytes -= found.bytes;
                return idle.remove(index).memory;
            }
        }
        return null;
    }

    void giveBack(byte[] bytes) {
        keep(new Idle(bytes, byte[].class, bytes.length));
    }

    void giveBack(int[] ints) {
        keep(new Idle(ints, int[].class, (long) ints.length * Integer.BYTES));
    }

    /** Text is not kept, since later steps may remember a dictionary of it. */
    void giveBack(ColumnBuffer buffer) {
        keep(new Idle(buffer, buffer.type(), (long) reserveNumbers(buffer, 0) * Long.BYTES));
    }

    private synchronized void keep(Idle returned) {
        if (returned.bytes >= SMALLEST_KEPT) {
            idle.add(returned);
            idleBytes += returned.bytes;
            while (idleBytes > limit || idle.size() > MOST_KEPT) {
                idleBytes -= idle.remove(0).bytes;
            }
        }
    }

    synchronized void clear() {
        idle.clear();
        idleBytes = 0;
    }
}
