package io.dstream.transforms.internal.operator.sort;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A stream that reads all of its input before its first row. A reset replays the result without working it out again; in
 * a run that expects none, the result is freed as soon as it has been read.
 */
public abstract class BlockingOperator extends BaseDstream {
    private final Dstream input;
    private final Run run;
    private @Nullable Dstream result;

    protected BlockingOperator(Dstream input, Schema schema, Run run) {
        super(schema);
        this.input = input;
        this.run = run;
    }

    /** Reads the input, and returns a stream of the result that can be reset. */
    protected abstract Dstream absorb(Dstream rows);

    /** Frees whatever {@link #absorb} has taken, however far it came. */
    protected abstract void free();

    @Override
    protected final @Nullable Chunk produce() {
        if (result == null) {
            result = absorb(input);
        }
        if (result.next()) {
            return result.chunk();
        }
        if (!run.mayReset()) {
            dropResult();
        }
        return null;
    }

    @Override
    protected final void rewind() {
        if (result != null) {
            result.reset();
        } else {
            free();
            input.reset();
        }
    }

    @Override
    protected final void release() {
        try (input) {
            dropResult();
        }
    }

    private void dropResult() {
        if (result != null) {
            result.close();
            result = null;
        }
        free();
    }
}
