package io.dstream.transforms.internal.operator.batch;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.FullPasses;
import io.dstream.internal.exec.RunContext;
import org.jspecify.annotations.Nullable;

/** A stream that sees all rows of its input. If its reader stops early, it reads the rest before the run commits. */
abstract class FullPassStream extends BaseDstream implements FullPasses.Pass {
    final Dstream input;
    final Run run;
    private boolean isStarted;
    private boolean hasSeenAll;

    FullPassStream(Dstream input, Schema schema, Run run) {
        super(schema);
        this.input = input;
        this.run = run;
        FullPasses.of(run).add(this);
        run.atEnd(input::close);
    }

    /** Takes some rows of the input, and returns them with the columns of this stream, or null at the end. */
    abstract @Nullable Chunk advance();

    /** Hears that the input is about to start again. */
    abstract void forget();

    @Override
    protected final @Nullable Chunk produce() {
        if (!isStarted) {
            isStarted = true;
            FullPasses.of(run).start(this);
        }
        Chunk chunk = advance();
        hasSeenAll |= chunk == null;
        return chunk;
    }

    @Override
    public final void readToEnd() {
        while (!hasSeenAll) {
            RunContext.of(run).checkpoint();
            produce();
        }
    }

    @Override
    protected final void rewind() {
        forget();
        input.reset();
    }

    /** An input with rows left stays open until the run ends. */
    @Override
    protected final void release() {
        if (hasSeenAll) {
            input.close();
        }
    }
}
