package io.dstream.sources.internal.block;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.Input;
import java.util.List;

/** A pass over text that gives no rows, since its jobs only gather what they find. */
public abstract class BlockSurvey<B extends TextBlock> extends BlockReader<B> {
    /** What a job returns, so that the pass can stop after any block. */
    protected static final Chunk SURVEYED = Chunk.of(Schema.of(List.of()), 1, new Column[0], null);

    /** What text is taken to be, as a multiple of its compressed size. */
    private static final int USUAL_COMPRESSION = 4;

    /** A survey of so many bytes or more is taken for a quarter of a run's work. A small one may be that of a minor table. */
    private static final double LARGE_INPUT = 64 << 20;

    private final BlockFormat<B> format;

    protected BlockSurvey(BlockFormat<B> format) {
        super(
                format,
                SURVEYED.schema(),
                "finding types",
                Progress.of(format.run()).aside(partOfWork(format.inputs().size())));
        this.format = format;
    }

    private static double partOfWork(long bytes) {
        return Math.min((double) bytes / LARGE_INPUT, 1) / 4;
    }

    /** Tells whether the blocks that have been delivered will do. */
    protected abstract boolean hasSeenEnough();

    /** Returns about how many rows the inputs have, given those in the text that it has seen. */
    public final long estimateRows(long rows, long bytes) {
        if (isAtEnd()) {
            return rows;
        }
        double text = 0;
        for (Input input : format.inputs().list()) {
            if (input.seekableSize() == Monitor.UNKNOWN) {
                return Source.UNKNOWN_ROWS;
            }
            text += (double) input.seekableSize() * (input.canSeek() ? 1 : USUAL_COMPRESSION);
        }
        return rows == 0 ? Source.UNKNOWN_ROWS : (long) (text * rows / bytes);
    }

    /** Makes the pass, and throws any fault that comes before it has seen enough. */
    public final void take() {
        try (Dstream blocks = MorselScan.of(this, format.run())) {
            boolean goesOn = true;
            while (goesOn) {
                goesOn = blocks.next() && !hasSeenEnough();
            }
        }
    }
}
