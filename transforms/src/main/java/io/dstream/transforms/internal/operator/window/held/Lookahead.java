package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.RowException;
import io.dstream.Run;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some columns whose values for a row depend on later rows of its segment. It keeps nothing of a scan. */
public interface Lookahead {
    /** Returns the positions of the columns that it reads. */
    BitSet reads();

    /** Returns about how many buffers it fills for each chunk, each as large as a column. */
    long buffers();

    /** Tells whether some rows have their results before their segment ends, which {@link #waiting} then says. */
    default boolean looksNear() {
        return false;
    }

    /** Returns how many of the latest rows wait for more of their segment once a chunk has come, given how many did before. */
    default long waiting(Chunk rows, long before) {
        return before + rows.size();
    }

    /** Works out a block of any size, on the caller's thread with the help of the workers. */
    Results resolve(Block block);

    /** One that can also work out a small block as one chunk. The others are given the whole stream as one block. */
    interface Local extends Lookahead {
        /** Returns what does so, on any thread. */
        Lookup newLookup(Run run);
    }

    /** The results of one block, for any number of threads. */
    interface Results {
        Lookup newLookup();

        /** Returns for how many of some rows of the block, at least the first, the results are small enough to hold at once. */
        default long rowsAtOnce(long first, long rows) {
            return rows;
        }

        void close();
    }

    /** Gives rows their results, for one thread at a time. */
    interface Lookup {
        /** Takes some rows of a block, and how many come before them. The answer is valid until the next call. */
        Answer find(Chunk rows, long first);
    }

    /**
     * The results of some rows.
     *
     * @param columns with null for one that nothing reads
     * @param failure that of the first bad row, counted from the first of these. The columns may end there.
     */
    record Answer(List<@Nullable Column> columns, @Nullable RowException failure) {}
}
