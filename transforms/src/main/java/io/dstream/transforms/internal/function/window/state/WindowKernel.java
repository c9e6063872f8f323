package io.dstream.transforms.internal.function.window.state;

import io.dstream.Column;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function of a row and the earlier rows of its group, with its state for many groups, which are numbered from 0. Each has a few
 * words, all zero at first, and perhaps some queues. A result depends only on the rows of its group, even in the last bit, and so
 * not on how they are divided among batches or kernels. For one thread at a time.
 *
 * <p>If its first argument has handles, the values are copied to a store of its own, which drops the unused ones when it has doubled.
 */
public abstract class WindowKernel {
    /** Rows whose states are fetched together, few enough to be in cache when their turn comes. */
    protected static final int FETCHED_AT_ONCE = 128;

    /** More than any budget, for a state that nears the limit of an array. */
    private static final long TOO_MANY_BYTES = 1L << 48;

    private static final int MOST_WORDS = 1 << 28;
    private static final long MOST_STORED_BYTES = 1L << 31;

    /** With more groups than this, their arrays are freed when they are cleared. */
    private static final int MOST_GROUPS_KEPT = 1 << 14;

    private static final int GROUPS_IN_CACHE = 256;

    /** The words of each group: its own, and then those of its queues. */
    protected int width;

    protected long[] state = {};

    /** What the handles that the kernel sees stand for. */
    protected Column values = Column.of(Type.INT64);

    private final List<GroupQueues> allQueues = new ArrayList<>();
    private int groups;
    private int capacity;

    private @Nullable ValueStore store;

    @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
    private long fetched;

    protected WindowKernel(int width) {
        this.width = width;
    }

    /** Gives each row of a batch its result, and says whether that is null. */
    protected abstract void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result);

    /** Tells whether it looks at the values of its first argument, and not just at which are null. */
    protected boolean readsValues() {
        return true;
    }

    /** Replaces each handle in the state of a group. */
    protected void moveHandles(int group, LongUnaryOperator move) {}

    /** Returns what the handles among the latest results stand for. */
    protected Column resultValues() {
        return values;
    }

    /** Tells whether it holds frames, whose size has no limit but the user's. */
    public boolean holdsFrames() {
        return false;
    }

    /** Gives each group a queue, for entries of so many words. It must come before any group. */
    protected final GroupQueues newQueues(int stride) {
        GroupQueues queues = new GroupQueues(this, width, stride);
        width += GroupQueues.WORDS;
        allQueues.add(queues);
        return queues;
    }

    /**
     * Returns the next few rows of a batch, and brings their groups' words and oldest entries into cache, by loads that do
     * not wait for each other.
     */
    protected final WindowBatch fetch(WindowBatch all, int from, @Nullable GroupQueues queues) {
        WindowBatch batch =
                new WindowBatch(all.groups(), from, Math.min(from + FETCHED_AT_ONCE, all.to()), all.problems());
        if (queues != null && groups > GROUPS_IN_CACHE) {
            fetched = queues.fetch(batch.groups(), batch.from(), batch.to());
        }
        return batch;
    }

    /** Takes in the rows of a batch, whose groups must be {@linkplain #reserve reserved}, and works out their results. */
    public final void run(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn[] seen = arguments;
        if (arguments.length > 0 && WordColumn.hasHandles(arguments[0].type) && readsValues()) {
            seen = arguments.clone();
            store = store != null ? store : new ValueStore(arguments[0].type);
            seen[0] = store.add(arguments[0], batch.from(), batch.to());
            values = store.values();
        }
        apply(batch, seen, result);
        if (WordColumn.hasHandles(result.type)) {
            result.keep(resultValues(), batch.from(), batch.to());
        }
        if (store != null) {
            trimBeyond(2 * store.usedBytes());
        }
    }

    /** Drops the stored values that no group uses, if it has more than some bytes of values and that is worth a look at each group. */
    public final void trimBeyond(long bytes) {
        if (store != null && store.bytes() > bytes + (long) groups * Long.BYTES) {
            LongUnaryOperator move = store.startTrimming();
            for (int group = 0; group < groups; group++) {
                moveHandles(group, move);
            }
            store.trim();
            values = store.values();
        }
    }

    /** Makes room for a number of groups. */
    public final void reserve(int count) {
        groups = Math.max(groups, count);
        if (count > capacity) {
            capacity = count + count / 2;
            state = Arrays.copyOf(state, Math.multiplyExact(capacity, width));
        }
    }

    /** Forgets the rows of one group. */
    public final void clear(int group) {
        for (int index = 0; index < allQueues.size(); index++) {
            allQueues.get(index).free(group);
        }
        Arrays.fill(state, group * width, (group + 1) * width, 0);
    }

    /** Forgets all groups. */
    public final void clear() {
        if (capacity > MOST_GROUPS_KEPT) {
            capacity = 0;
            state = new long[0];
            allQueues.forEach(GroupQueues::freeAll);
        } else {
            for (int index = 0; index < allQueues.size(); index++) {
                for (int group = 0; group < groups; group++) {
                    allQueues.get(index).free(group);
                }
            }
            Arrays.fill(state, 0, groups * width, 0);
        }
        groups = 0;
        if (store != null) {
            store.clear();
        }
    }

    /**
     * Returns the memory that it may take before the next look. The words and the store are copied as they grow, and the rings of
     * groups that take turns all double at once.
     */
    public final long bytes() {
        long bytes = 2 * bytesOf(state.length) + (storedBytes() > MOST_STORED_BYTES ? TOO_MANY_BYTES : storedBytes());
        for (GroupQueues queues : allQueues) {
            bytes += 2 * queues.bytes();
        }
        return bytes;
    }

    /** Returns the memory of one group's queues, and of the values that all groups used when the store was last trimmed. */
    public final long bytes(int group) {
        long bytes = store == null ? 0 : 2 * store.usedBytes();
        for (GroupQueues queues : allQueues) {
            bytes += queues.bytes(group);
        }
        return bytes;
    }

    /** Returns the most that the values so far can add to {@link #bytes(int)}. */
    public final long storedBytes() {
        return store == null ? 0 : 2 * store.bytes();
    }

    static long bytesOf(int words) {
        return words > MOST_WORDS ? TOO_MANY_BYTES : (long) words * Long.BYTES;
    }
}
