package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.RowException;
import io.dstream.Run;
import java.util.ArrayList;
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

    /** The results of some rows, which are taken a range at a time. */
    interface Answer {
        /** Returns the failure of the first bad row, counted from the first of these. The results may end there. */
        @Nullable
        RowException failure();

        /** Returns the results of a range, with null for one that nothing reads. They are valid until the next call. */
        List<@Nullable Column> columns(int from, int to);

        /** Returns the end of as much of a range, but at least one row, as is small enough to take at once. */
        default int endOfPiece(int from, int to) {
            return to;
        }
    }

    /** An answer whose columns are at hand. */
    record WholeAnswer(List<@Nullable Column> all, @Nullable RowException failure) implements Answer {
        @Override
        public List<@Nullable Column> columns(int from, int to) {
            List<@Nullable Column> slices = new ArrayList<>();
            for (Column column : all) {
                slices.add(column == null ? null : column.slice(from, to));
            }
            return slices;
        }
    }
}
