package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The base of a step that calls user code. Its input comes a segment at a time, and later steps get many at once, as
 * their cost is partly per chunk. A failure waits until the rows before it have been read.
 */
abstract class UserCodeOperator extends Transform {
    private static final int BATCH_BYTES = 1 << 16;

    /** A chunk of so many rows is worth handing on alone. */
    private static final int MANY_ROWS = 1024;

    private final ChunkBuffer batch;
    private final ChunkBuffer gathered;
    private @Nullable Chunk uncopied;
    private @Nullable RuntimeException failure;

    /** Creates an operator that keeps the wanted columns of its input. */
    UserCodeOperator(Dstream input, Schema schema, BitSet wanted) {
        super(input, schema);
        this.batch = new ChunkBuffer(input.schema(), wanted);
        this.gathered = new ChunkBuffer(input.schema(), wanted);
    }

    /** Shows a chunk to the user's code, and calls {@link #keep} for the rows that go on. */
    abstract void visit(Chunk chunk);

    /** Returns the output for the rows that were kept since the last call, which are at least one. */
    Chunk finish(Chunk kept) {
        return kept;
    }

    final void keep(Chunk chunk, int from, int to) {
        if (batch.size() == 0 && to - from == chunk.size() && isLarge(chunk)) {
            uncopied = chunk;
        } else {
            batch.append(chunk, from, to);
        }
    }

    final void keep(Chunk chunk, Selection rows) {
        if (batch.size() == 0 && rows.size() > 0 && isLarge(chunk)) {
            uncopied = gathered.filter(chunk, rows);
            return;
        }
        for (int index = 0; index < rows.size(); ) {
            int from = rows.get(index++);
            int to = from + 1;
            for (; index < rows.size() && rows.get(index) == to; index++) {
                to++;
            }
            batch.append(chunk, from, to);
        }
    }

    private static boolean isLarge(Chunk chunk) {
        return weight(chunk) >= BATCH_BYTES;
    }

    private static long weight(Chunk chunk) {
        return chunk.size() >= MANY_ROWS ? BATCH_BYTES : Math.max(chunk.byteSize(0, chunk.size()), chunk.size());
    }

    @Override
    protected @Nullable Chunk produce() {
        batch.clear();
        uncopied = null;
        boolean ended = false;
        while (!ended && failure == null && batch.size() == 0 && uncopied == null) {
            ended = !fill();
        }
        if (uncopied != null || batch.size() > 0) {
            return finish(uncopied != null ? uncopied : batch.chunk());
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    /** Visits a batch's worth of chunks, and tells whether more may follow. */
    private boolean fill() {
        try {
            for (long bytes = 0; bytes < BATCH_BYTES; ) {
                Chunk chunk = nextInput();
                if (chunk == null) {
                    return false;
                }
                visit(chunk);
                bytes += weight(chunk);
            }
        } catch (RuntimeException thrown) {
            failure = thrown;
        }
        return true;
    }

    @Override
    protected void forget() {
        failure = null;
    }
}
