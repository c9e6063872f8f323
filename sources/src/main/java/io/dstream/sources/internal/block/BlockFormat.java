package io.dstream.sources.internal.block;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;

/** How a format cuts its inputs into blocks, for one pass. Inputs are given by their index, and any thread may call it. */
public interface BlockFormat<B extends TextBlock> {
    /** What {@link #firstRecordAt} returns for an input that can only be read from its start. */
    long ONLY_IN_ORDER = -1;

    int SMALLEST_BLOCK = 64;
    int LARGEST_BLOCK = 1 << 18;

    InputSnapshot inputs();

    Run run();

    /** Returns how many blocks there is room for at once. */
    default int lanes() {
        return MemoryBudget.of(run()).ringSlots();
    }

    /** Returns about how many bytes a block should have. */
    int blockSize();

    /** Returns the size for a job that takes so many bytes for each byte of a block. */
    static int affordableSize(long expansion, Run run) {
        return (int) Math.max(SMALLEST_BLOCK, Math.min(MemoryBudget.of(run).slot() / expansion, LARGEST_BLOCK));
    }

    /** Tells whether a block ends where a pipe pauses. That takes pipes, and types that do not depend on later rows. */
    default boolean isLive() {
        return false;
    }

    B newBlock();

    /** Returns the position of the first record among the stored bytes, if a new cutter can start at any record of them. */
    long firstRecordAt(int input) throws IOException;

    /** Returns the text of an input as UTF-8, from its first record on. */
    InputStream open(int input) throws IOException;

    /** Returns a cutter for some text of an input, which starts with a record. */
    Cutter<B> newCutter(int input, TextCursor text);

    /** Cuts one block of whole records after another. */
    interface Cutter<B> {
        /** Fills a block from so many bytes, or more if no record ends in them. It may stay empty, or be given a fault. */
        void fill(B block, int size) throws IOException;

        /** Does the same where the text may not start with a record after all, or else declines whatever would cost more. */
        boolean tryToFill(B block, int size) throws IOException;
    }
}
