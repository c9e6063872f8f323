package io.dstream.sources.internal.block;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.internal.codec.ReadAheadBuffer;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files of a text source, whose morsels are blocks of whole records. The fault of a block is thrown after its
 * rows have been read.
 *
 * @param <B> the blocks of the format
 */
public abstract class BlockReader<B extends TextBlock> implements MorselSource, ReadAheadBuffer.Progress {
    protected static final int UNCOUNTED = -1;

    /** Rows that are read ahead take at most a part of the room that their text does, as one in so many. */
    private static final int LEAST_TEXT_PER_PACKED_BYTE = 2;

    private final InputSnapshot inputs;
    private final BlockFormat<B> format;
    private final Schema schema;
    private final String task;
    private final DoubleConsumer partRead;
    private final long totalBytes;
    private final int lanes;

    /** A stream of the user's may mind which thread reads it, so pipes are read by the caller's, in place of the turn. */
    private final boolean hasPipes;

    private @Nullable BlockSupply<B> supply;
    private long bytesDelivered;
    private long textDelivered;
    private boolean isAtEnd;

    /** How many blocks of one huge record have been done with. */
    private int hugeBlocksFinished;

    /** How many have been taken. A claim that was made before the latest was done with gets no block, to bound memory. */
    private int hugeBlocksTaken;

    /** Huge records tend to follow each other, and what is read beside one is wasted, so the next block is then read alone. */
    private boolean latestWasHuge;

    private long nextLine;

    /** Starts a scan. */
    protected BlockReader(BlockFormat<B> format, Schema schema) {
        this(format, schema, "reading", Progress.of(format.run()).scanListener());
    }

    /** Starts a pass that the monitor hears of as a task, and a listener as the part of the bytes that has been read. */
    BlockReader(BlockFormat<B> format, Schema schema, String task, DoubleConsumer partRead) {
        this.partRead = partRead;
        this.inputs = format.inputs();
        this.format = format;
        this.schema = schema;
        this.task = task;
        this.totalBytes = inputs.size();
        this.lanes = format.lanes();
        this.hasPipes = inputs.hasPipes();
        if (format.isLive()) {
            RunContext.of(format.run()).expectLiveInput();
        }
    }

    protected abstract BlockJob<B> newJob();

    /** Returns the most rows that a chunk may have. */
    protected int maxRows() {
        return Integer.MAX_VALUE;
    }

    /** Returns the line ends in a block, if jobs need its first line to process it and not only once it is delivered. */
    protected int countLinesEarly(B block) {
        return UNCOUNTED;
    }

    /** Runs on the caller's thread before the first block of a pass is read. */
    protected void begin() {}

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final int lanes() {
        return lanes;
    }

    @Override
    public final int turns() {
        return 1;
    }

    @Override
    public final Reader newReader() {
        return new Lane();
    }

    @Override
    public final boolean isFull() {
        return latestWasHuge || (supply != null && supply.isUndecided());
    }

    @Override
    public void resume() {
        inputs.requireUnchanged();
    }

    /** Tells whether the last block has been delivered. */
    public final boolean isAtEnd() {
        return isAtEnd;
    }

    /** Returns how far it has come, from 0 to 1, or 1 if the size of the files is unknown. */
    @Override
    public double shareRead() {
        return totalBytes > 0 ? Math.min(1, (double) bytesDelivered / totalBytes) : 1;
    }

    /** Keeping a byte costs about as much as parsing one, but on the caller's thread, while all threads would read a plain file again. */
    @Override
    public final long bytesWorthKeeping() {
        int readers = inputs.list().get(0).canSeek() ? format.run().settings().threads() : 1;
        return textDelivered / Math.max(readers, LEAST_TEXT_PER_PACKED_BYTE);
    }

    /** Has the pipeline of this pass go on for as long as its rows can be kept, unless they may well be wasted. */
    protected final void readAhead(MorselScan rows) {
        RunContext context = RunContext.of(format.run());
        // Only one scan of a run may, or the buffers of many stacked files would add up.
        if (!context.mayStopEarly()
                && !hasPipes
                && equals(context.stateOf(BlockReader.class, Object.class, () -> this))) {
            rows.readAhead(columns -> new ReadAheadBuffer(columns, this, context));
        }
    }

    private BlockSupply<B> supply() {
        if (supply == null) {
            begin();
            RangeSupply<B> ranges = RangeSupply.ifPossible(format);
            supply = ranges == null ? new StreamSupply<>(format) : ranges;
        }
        return supply;
    }

    private void number(TextBlock block, int lines) {
        block.firstLine = nextLine > 0 ? nextLine : block.firstLineOfFile();
        nextLine = block.endsFile ? 0 : block.firstLine + lines;
    }

    @Override
    public void rewind() {
        dropSupply();
        nextLine = 0;
        bytesDelivered = 0;
        textDelivered = 0;
        isAtEnd = false;
        hugeBlocksTaken = hugeBlocksFinished;
        latestWasHuge = false;
        inputs.requireUnchanged();
    }

    @Override
    public void close() {
        dropSupply();
    }

    private void dropSupply() {
        if (supply != null) {
            supply.close();
            supply = null;
        }
    }

    private final class Lane implements Reader {
        private B block = format.newBlock();
        private BlockJob<B> job = newJob();
        private BlockSupply.@Nullable Claim<B> claim;
        private int hugeBlocksBefore;
        private boolean hasBlock;
        private boolean isLast;
        private boolean isNumbered;
        private long bytesTaken;
        private @Nullable Chunk rows;
        private int position;

        @Override
        public boolean claim() {
            if (isAtEnd) {
                return false;
            }
            claim = supply().claim();
            hugeBlocksBefore = hugeBlocksFinished;
            position = 0;
            if (hasPipes) {
                takeTurn(0);
            }
            return true;
        }

        @Override
        public void prepare() {
            Objects.requireNonNull(claim).prepare(block);
        }

        @Override
        public boolean needsTurn(int turn) {
            return !hasPipes;
        }

        @Override
        public void takeTurn(int turn) {
            hasBlock = hugeBlocksBefore == hugeBlocksTaken
                    && Objects.requireNonNull(claim).take(block);
            if (hasBlock) {
                isLast = supply().isUsedUp();
                bytesTaken = supply().bytesTaken();
                hugeBlocksTaken += block.isOversized() ? 1 : 0;
                int lines = countLinesEarly(block);
                isNumbered = lines != UNCOUNTED;
                if (isNumbered) {
                    number(block, lines);
                }
            }
        }

        @Override
        public @Nullable Chunk output() {
            if (position == 0) {
                rows = hasBlock ? process() : null;
            }
            if (rows == null) {
                return null;
            }
            int from = position;
            position += Math.min(maxRows(), rows.size() - from);
            return position - from == rows.size() ? rows : rows.slice(from, position);
        }

        private Chunk process() {
            block.prepare();
            return job.process(block);
        }

        @Override
        public boolean hasMore() {
            return rows != null && position < rows.size();
        }

        @Override
        public void deliver() {
            if (!hasBlock) {
                return;
            }
            isAtEnd = isLast;
            bytesDelivered = bytesTaken;
            textDelivered += block.length;
            format.run().settings().monitor().progress(task, bytesDelivered, totalBytes);
            if (totalBytes > 0) {
                partRead.accept(shareRead());
            }
            if (!isNumbered) {
                number(block, block.lineCount);
            }
            job.deliver(block);
        }

        @Override
        public void finish() {
            if (!hasBlock) {
                return;
            }
            job.finish(block);
            block.throwIfFaulty();
            latestWasHuge = block.isOversized();
            if (latestWasHuge) {
                hugeBlocksFinished++;
                supply().forgetClaims();
                rows = null;
                block = format.newBlock();
                job = newJob();
            }
        }
    }
}
