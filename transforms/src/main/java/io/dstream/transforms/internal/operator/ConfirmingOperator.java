package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** Lets no row through until the run is certain to stand, so that user code never sees a row twice or a wrong type. */
public final class ConfirmingOperator extends Transform {
    private final Run run;

    public ConfirmingOperator(Dstream input, Run run) {
        super(input, input.schema());
        this.run = run;
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = nextInput();
        run.confirmGuesses();
        return chunk;
    }
}
