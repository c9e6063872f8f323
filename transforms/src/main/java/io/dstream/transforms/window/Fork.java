package io.dstream.transforms.window;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a stream for several readers, each at its own pace: branches that read some columns, and a follower
 * that takes only rows which a branch has read. Rows are copied only if the stream moves on before they are taken.
 */
final class Fork {
    private final Dstream input;
    private final Run run;
    private final List<RowQueue> backlogs = new ArrayList<>();
    private final List<BitSet> branchColumns = new ArrayList<>();
    private final BitSet followed;
    private final RowQueue waiting;

    /** The rows of the current chunk that the follower has yet to take. */
    private int unfollowed;

    private @Nullable RuntimeException failure;

    Fork(Dstream input, BitSet followed, Run run) {
        this.input = input;
        this.followed = followed;
        this.run = run;
        this.waiting = new RowQueue(input.schema(), followed, run);
    }

    /** Returns some columns, with their segments but no keys, as a stream that cannot be reset. */
    Dstream branch(BitSet columns) {
        Schema schema = unkeyed(input.schema());
        RowQueue backlog = new RowQueue(schema, columns, run);
        backlogs.add(backlog);
        branchColumns.add(columns);
        return new BaseDstream(schema) {
            @Override
            protected @Nullable Chunk produce() {
                if (backlog.size() == 0 && !advance()) {
                    return null;
                }
                return backlogs.size() == 1 ? only(columns, input.chunk(), schema) : backlog.take(Integer.MAX_VALUE);
            }

            @Override
            protected void rewind() {
                throw new IllegalStateException("A branch is opened afresh for each pass.");
            }
        };
    }

    static Schema unkeyed(Schema schema) {
        return schema.isSegmented() ? schema.segmentedBy(List.of()) : schema;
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
        for (int index = 0; backlogs.size() > 1 && index < backlogs.size(); index++) {
            backlogs.get(index).add(only(branchColumns.get(index), input.chunk(), input.schema()));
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
        return only(followed, input.chunk(), input.schema()).slice(from, from + count);
    }

    private static Chunk only(BitSet wanted, Chunk chunk, Schema schema) {
        Column[] columns = new Column[schema.size()];
        for (int position = wanted.nextSetBit(0); position >= 0; position = wanted.nextSetBit(position + 1)) {
            columns[position] = chunk.column(position);
        }
        return chunk.with(schema, columns);
    }

    /** Tells whether a failure came from the stream, and not from the reader of a branch. */
    boolean passedOn(RuntimeException thrown) {
        return Objects.equals(thrown, failure);
    }

    /** Frees the rows that wait, and leaves the stream open. */
    void close() {
        waiting.close();
        backlogs.forEach(RowQueue::close);
    }
}
