package io.dstream.sources.internal.io;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselScan;
import java.util.List;

/** A pass over text that gives no rows, since its jobs only gather what they find. */
public abstract class BlockSurvey<B extends TextBlock> extends BlockReader<B> {
    /** What a job returns, so that the pass can stop after any block. */
    protected static final Chunk SURVEYED = Chunk.of(Schema.of(List.of()), 1, new Column[0], null);

    private final Run run;

    protected BlockSurvey(Factory<B> factory) {
        super(factory, SURVEYED.schema(), "finding types");
        this.run = factory.run();
    }

    /** Tells whether the blocks that have been delivered will do. */
    protected abstract boolean hasSeenEnough();

    /** Makes the pass, and throws any fault that comes before it has seen enough. */
    public final void take() {
        try (Dstream blocks = MorselScan.of(this, run)) {
            boolean goesOn = true;
            while (goesOn) {
                goesOn = blocks.next() && !hasSeenEnough();
            }
        }
    }
}
