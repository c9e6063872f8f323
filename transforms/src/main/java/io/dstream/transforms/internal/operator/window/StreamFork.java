package io.dstream.transforms.internal.operator.window;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a stream for several readers, each at its own pace: branches that read some columns, and a follower
 * that takes only rows which a branch has read. Rows are copied only if the stream moves on before they are taken.
 */
final class StreamFork {
    private final Dstream input;
    private final Run run;
    private final List<Branch> branches = new ArrayList<>();
    private final BitSet followed;
    private final RowQueue waiting;

    /** The rows of the current chunk that the follower has yet to take. */
    private int unfollowed;

    private @Nullable RuntimeException failure;

    StreamFork(Dstream input, BitSet followed, Run run) {
        this.input = input;
        this.followed = followed;
        this.run = run;
        this.waiting = new RowQueue(input.schema(), followed, run);
    }

    /** Returns some columns, with their segments but no keys, as a stream that cannot be reset. */
    Dstream branch(ColumnSubset columns) {
        Branch branch = new Branch(columns);
        branches.add(branch);
        return branch;
    }

    private boolean advance() {
        if (unfollowed > 0) {
            waiting.add(followCurrent(unfollowed));
        }
        try {
            if (!input.next()) {
                return false;
            }
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
        unfollowed = input.chunk().size();
        // A branch that is alone needs no copy, since no other can move the stream on beneath it.
        if (branches.size() > 1) {
            branches.forEach(branch -> branch.backlog.add(branch.current()));
        }
        return true;
    }

    /** Returns at least one of the follower's next rows, valid until it or a branch reads on. */
    Chunk follow(int most) {
        return waiting.size() > 0 ? waiting.take(most) : followCurrent(Math.min(most, unfollowed));
    }

    private Chunk followCurrent(int count) {
        int from = input.chunk().size() - unfollowed;
        unfollowed -= count;
        Column[] columns = new Column[input.schema().size()];
        for (int position = followed.nextSetBit(0); position >= 0; position = followed.nextSetBit(position + 1)) {
            columns[position] = input.chunk().column(position);
        }
        return input.chunk().with(input.schema(), columns).slice(from, from + count);
    }

    /** Tells whether a failure came from the stream, and not from the reader of a branch. */
    boolean passedOn(RuntimeException thrown) {
        return Objects.equals(thrown, failure);
    }

    /** Frees the rows that wait, and leaves the stream open. */
    void close() {
        waiting.close();
        branches.forEach(branch -> branch.backlog.close());
    }

    private final class Branch extends BaseDstream {
        private final ColumnSubset columns;
        private final RowQueue backlog;

        Branch(ColumnSubset columns) {
            super(columns.schemaIn(input.schema()));
            this.columns = columns;
            this.backlog = new RowQueue(schema(), Request.allColumns(schema()), run);
        }

        Chunk current() {
            return columns.rowsIn(input.chunk(), schema());
        }

        @Override
        protected @Nullable Chunk produce() {
            if (backlog.size() == 0 && !advance()) {
                return null;
            }
            return branches.size() == 1 ? current() : backlog.take(Integer.MAX_VALUE);
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("A branch is opened afresh for each pass.");
        }
    }
}
