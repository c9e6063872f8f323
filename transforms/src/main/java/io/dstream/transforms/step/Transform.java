package io.dstream.transforms.step;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A stream that passes another through, as the base of a step.
 *
 * <p>Override {@link #apply} to change each chunk, or {@link #produce} to take them at a pace of your own, and
 * {@link #forget} if you keep anything from one chunk to the next.
 */
public class Transform extends BaseDstream {
    private final Dstream input;

    /** Creates a stream with the given columns. */
    public Transform(Dstream input, Schema schema) {
        super(schema);
        this.input = input;
    }

    /** Returns what becomes of a chunk, which may be no rows. The chunk must not be changed, or kept without a copy. */
    protected Chunk apply(Chunk chunk) {
        return chunk;
    }

    /** Drops what was kept from earlier chunks, when the stream is reset. */
    protected void forget() {}

    /** Returns the next chunk of the input, or null at its end. */
    protected final @Nullable Chunk nextInput() {
        return input.next() ? input.chunk() : null;
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = nextInput();
        return chunk == null ? null : apply(chunk);
    }

    @Override
    protected final void rewind() {
        forget();
        input.reset();
    }

    @Override
    protected void release() {
        input.close();
    }
}
