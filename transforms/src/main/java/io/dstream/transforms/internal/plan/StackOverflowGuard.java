package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** The end of a chain of hundreds of stages, which names the cause if the caller's thread has too small a stack for them. */
final class StackOverflowGuard extends Transform {
    private final int depth;

    StackOverflowGuard(Dstream rows, int depth) {
        super(rows, rows.schema());
        this.depth = depth;
    }

    @Override
    protected @Nullable Chunk produce() {
        try {
            return nextInput();
        } catch (StackOverflowError overflow) {
            throw new ResourceException("The pipeline has " + depth + " stages, which are too many for the stack"
                    + " of this thread. Raise that (-Xss), or write the table between two shorter pipelines.");
        }
    }
}
