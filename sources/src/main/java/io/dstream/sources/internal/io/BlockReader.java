package io.dstream.sources.internal.io;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files of a text source, whose morsels are blocks of whole records. The fault of a block is thrown after its
 * rows have been read.
 *
 * @param <B> the blocks of the format
 */
public abstract class BlockReader<B extends TextBlock> implements MorselSource {
    private static final int LONGEST_RECORD = 64 << 20;

    private final InputSnapshot inputs;
    private final Factory<B> factory;
    private final String task;
    private final Run run;
    private final Schema schema;
    private final long totalBytes;

    private @Nullable Cutter<B> cutter;
    private int inputIndex;
    private long bytesRead;
    private long nextLine;
    private int undelivered;

    /** A lane that holds one huge record. Nothing is read until it is done with, and its buffers are then dropped. */
    private @Nullable Lane oversized;

    /** How a format cuts its files into blocks. */
    public interface Factory<B> {
        InputSnapshot inputs();

        Run run();

        /** Returns how many blocks there is room for at once. */
        int lanes();

        B newBlock();

        /** Opens the input at an index. */
        Cutter<B> open(int input) throws IOException;
    }

    /** Reads one file, in order, into blocks of whole records. */
    public interface Cutter<B> extends AutoCloseable {
        /** Fills a block, which may be empty, or gives it a fault. It is called until a block ends the file. */
        void fill(B block) throws IOException;

        @Override
        void close();
    }

    /** Starts a pass whose progress is reported as that of a task. */
    protected BlockReader(Factory<B> factory, Schema schema, String task) {
        this.inputs = factory.inputs();
        this.factory = factory;
        this.schema = schema;
        this.task = task;
        this.run = factory.run();
        this.totalBytes = inputs.size();
    }

    protected abstract BlockJob<B> newJob();

    /** Returns the most rows that a chunk may have. */
    protected int maxRows() {
        return Integer.MAX_VALUE;
    }

    /** Tells whether jobs need the first line of a block to process it, and not only once it is delivered. */
    protected boolean numbersRows() {
        return false;
    }

    /** Runs on the caller's thread before the first block of a pass is read. */
    protected void begin() {}

    /** Returns the most bytes that one record may have. */
    public static int recordLimit(Run run) {
        return (int) Math.min(LONGEST_RECORD, MemoryBudget.of(run).record());
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final int lanes() {
        return factory.lanes();
    }

    @Override
    public final Reader newReader() {
        return new Lane();
    }

    @Override
    public final boolean isFull() {
        return oversized != null;
    }

    @Override
    public void resume() {
        inputs.requireUnchanged();
    }

    /** Tells whether the last block has been delivered. */
    public final boolean isAtEnd() {
        return inputIndex == inputs.list().size() && undelivered == 0;
    }

    /** Returns how far it has come, from 0 to 1, or 1 if the size of the files is unknown. */
    public double shareRead() {
        return totalBytes > 0 ? Math.min(1, (double) bytesRead / totalBytes) : 1;
    }

    private void fill(B block) {
        long readBefore = RunContext.of(run).bytesRead();
        try {
            if (cutter == null) {
                inputs.requireUnchanged(inputIndex);
                cutter = factory.open(inputIndex);
            }
            cutter.fill(block);
            if (block.endsFile) {
                inputs.requireUnchanged(inputIndex);
                closeInput();
                inputIndex++;
            }
        } catch (IOException unreadable) {
            throw ResourceException.unreadable(inputs.list().get(inputIndex).name(), unreadable);
        }
        bytesRead += RunContext.of(run).bytesRead() - readBefore;
        run.settings().monitor().progress(task, bytesRead, totalBytes);
    }

    private void number(TextBlock block, int lines) {
        block.firstLine = nextLine > 0 ? nextLine : block.firstLineOfFile();
        nextLine = block.endsFile ? 0 : block.firstLine + lines;
    }

    @Override
    public void rewind() {
        closeInput();
        inputIndex = 0;
        nextLine = 0;
        bytesRead = 0;
        undelivered = 0;
        oversized = null;
        inputs.requireUnchanged();
    }

    @Override
    public void close() {
        closeInput();
    }

    private void closeInput() {
        if (cutter != null) {
            cutter.close();
            cutter = null;
        }
    }

    private final class Lane implements Reader {
        private B block = factory.newBlock();
        private BlockJob<B> job = newJob();
        private @Nullable Chunk rows;
        private int position;

        @Override
        public boolean claim() {
            if (inputIndex == 0 && cutter == null) {
                begin();
            }
            if (inputIndex == inputs.list().size()) {
                return false;
            }
            fill(block);
            if (numbersRows()) {
                number(block, block.countLines());
            }
            oversized = block.isOversized() ? this : null;
            undelivered++;
            return true;
        }

        @Override
        public void prepare() {
            block.prepare();
            rows = job.process(block);
            position = 0;
        }

        @Override
        public @Nullable Chunk output() {
            if (rows == null) {
                return null;
            }
            int from = position;
            position += Math.min(maxRows(), rows.size() - from);
            return position - from == rows.size() ? rows : rows.slice(from, position);
        }

        @Override
        public boolean hasMore() {
            return rows != null && position < rows.size();
        }

        @Override
        public void deliver() {
            undelivered--;
            if (!numbersRows()) {
                number(block, block.lineCount);
            }
            job.deliver(block);
        }

        @Override
        public void finish() {
            job.finish(block);
            block.throwIfFaulty();
            if (equals(oversized)) {
                oversized = null;
                rows = null;
                block = factory.newBlock();
                job = newJob();
            }
        }
    }
}
