package io.dstream.sources.internal.block;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import java.util.Arrays;

/** Whole records of one text file: the unit of parallel work. Its worker knows offsets, and lines only once it is its turn. */
public abstract class TextBlock {
    private static final int LONGEST_RECORD = 64 << 20;

    public byte[] bytes = new byte[Words.COPY_ROOM];
    public int length;
    public boolean endsFile;

    /** The line ends in the block, once a worker has been through it. */
    public int lineCount;

    /** Set when all blocks before this one are done. */
    public long firstLine;

    /** Returns the most bytes that one record may have. */
    public static int recordLimit(Run run) {
        return (int) Math.min(LONGEST_RECORD, MemoryBudget.of(run).record());
    }

    /** Makes room for a length, and after it for a sentinel and for reading whole words. */
    public final void reserve(int capacity) {
        if (bytes.length - Words.COPY_ROOM < capacity) {
            // Blocks differ a little in length.
            bytes = Arrays.copyOf(bytes, capacity + capacity / 32 + Words.COPY_ROOM);
        }
    }

    /** Returns the line on which the first block of its file starts. */
    protected long firstLineOfFile() {
        return 1;
    }

    /** Does on a worker what every job needs done first. */
    protected void prepare() {}

    /** Tells whether it holds one huge record, so that nothing more should be read until it is done with. */
    protected abstract boolean isOversized();

    /** Throws what ended its rows early, if anything did. */
    public abstract void throwIfFaulty();
}
