package io.dstream.transforms.internal.function.window.state;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * A queue of entries for each group, in an array of its own that starts with its two ends. The entries never wrap around, and are
 * moved to the front when they reach the back.
 */
public final class GroupQueues {
    private static final int HEAD = 0;
    private static final int TAIL = 1;

    /** Where the entries of a queue start until one is removed. */
    public static final int FIRST = 2;

    /** An array's header, and the reference to it with room to grow. */
    private static final int BYTES_PER_ARRAY = 24;

    /** An array of no more words is used again for another group. */
    private static final int MOST_WORDS_KEPT = 64;

    private static final long[] EMPTY = {FIRST, FIRST};

    /** The words of an entry. */
    public final int stride;

    private long[][] queues = {};
    private long bytes;

    GroupQueues(int stride) {
        this.stride = stride;
    }

    public long[] of(int group) {
        return queues[group];
    }

    /** Returns where the oldest entry starts. */
    public static int head(long[] queue) {
        return (int) queue[HEAD];
    }

    /** Returns where the newest entry ends. */
    public static int tail(long[] queue) {
        return (int) queue[TAIL];
    }

    public static boolean isEmpty(long[] queue) {
        return queue[HEAD] == queue[TAIL];
    }

    public int size(long[] queue) {
        return (tail(queue) - head(queue)) / stride;
    }

    /** Adds an entry that is yet to be filled, and returns the queue, which may have moved. */
    public long[] extend(int group) {
        long[] queue = queues[group];
        if (tail(queue) + stride > queue.length) {
            queue = makeRoom(group, queue);
        }
        queue[TAIL] += stride;
        return queue;
    }

    /** Adds an entry of two words. */
    public void add(int group, long first, long second) {
        long[] queue = extend(group);
        queue[tail(queue) - 2] = first;
        queue[tail(queue) - 1] = second;
    }

    public void removeOldest(long[] queue) {
        queue[HEAD] += stride;
    }

    public void removeNewest(long[] queue) {
        queue[TAIL] -= stride;
    }

    private long[] makeRoom(int group, long[] queue) {
        int used = tail(queue) - head(queue);
        int needed = used + stride;
        int room = queue.length - FIRST;
        boolean fits = needed + used / 2 <= room && room <= 4L * needed + MOST_WORDS_KEPT;
        long[] moved = fits ? queue : replace(group, new long[FIRST + 2 * needed]);
        System.arraycopy(queue, head(queue), moved, FIRST, used);
        moved[HEAD] = FIRST;
        moved[TAIL] = (long) FIRST + used;
        return moved;
    }

    /** Gives a group so many entries of zeros in place of its own, and returns them. */
    public long[] renew(int group, int entries) {
        long[] queue = replace(group, new long[FIRST + entries * stride]);
        queue[HEAD] = FIRST;
        queue[TAIL] = queue.length;
        return queue;
    }

    private long[] replace(int group, long[] queue) {
        bytes += bytesOf(queue) - bytesOf(queues[group]);
        queues[group] = queue;
        return queue;
    }

    private static long bytesOf(long[] queue) {
        return queue.length == FIRST ? 0 : BYTES_PER_ARRAY + WindowKernel.bytesOf(queue.length);
    }

    /** Replaces one word of each entry of a group. */
    public void update(int group, int word, LongUnaryOperator change) {
        long[] queue = queues[group];
        for (int at = head(queue); at < tail(queue); at += stride) {
            queue[at + word] = change.applyAsLong(queue[at + word]);
        }
    }

    void resize(int groups) {
        int before = queues.length;
        for (int group = groups; group < before; group++) {
            replace(group, EMPTY);
        }
        queues = Arrays.copyOf(queues, groups);
        Arrays.fill(queues, Math.min(before, groups), groups, EMPTY);
    }

    void clear(int group) {
        long[] queue = queues[group];
        if (queue.length > MOST_WORDS_KEPT) {
            replace(group, EMPTY);
        } else if (queue.length > FIRST) {
            queue[HEAD] = FIRST;
            queue[TAIL] = FIRST;
        }
    }

    long bytes(int group) {
        return bytesOf(queues[group]);
    }

    long bytes() {
        return bytes + (long) queues.length * Integer.BYTES;
    }
}
