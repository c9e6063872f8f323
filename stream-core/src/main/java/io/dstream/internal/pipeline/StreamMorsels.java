package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.MemoryBudget;
import org.jspecify.annotations.Nullable;

/** The chunks of a plain stream as morsels. For workers they are copied, and short ones are joined; else there is one at a time. */
final class StreamMorsels implements MorselSource {
    private static final int ROWS_WORTH_A_TASK = 4096;

    private final Dstream input;
    private final int lanes;
    private final int fewestRows;
    private final long mostBytes;

    /** What is left of a chunk that did not fit into the last morsel. */
    private @Nullable Chunk rest;

    /** What the stream threw, which waits until the rows before it have been read. */
    private @Nullable Throwable failure;

    private boolean ended;

    StreamMorsels(Dstream input, boolean mayReadAhead, Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        this.input = input;
        this.lanes = mayReadAhead && run.settings().threads() > 1 ? budget.ringSlots(input.numVar()) : 1;
        this.fewestRows = Stress.TINY_MORSELS.isOn(run.settings()) ? 1 : budget.chunkRows(ROWS_WORTH_A_TASK);
        this.mostBytes = budget.slot() / 4;
    }

    @Override
    public Schema schema() {
        return input.schema();
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Reader newReader() {
        return lanes == 1 ? new BorrowingReader() : new CopyingReader();
    }

    /** It serves one pass, and the stream is reset by its owner. */
    @Override
    public void rewind() {}

    private final class BorrowingReader implements Reader {
        @Override
        public boolean claim() {
            return input.next();
        }

        @Override
        public Chunk output() {
            return input.chunk();
        }
    }

    private final class CopyingReader implements Reader {
        private final ChunkBuffer rows = new ChunkBuffer(input.schema());

        @Override
        public boolean claim() {
            rows.clear();
            for (long room = mostBytes; rows.size() < fewestRows && room > 0; ) {
                Chunk chunk = rest == null ? nextChunk() : rest;
                if (chunk == null) {
                    break;
                }
                int count = ChunkSizes.within(chunk, 0, mostBytes);
                rows.append(chunk, 0, count);
                rest = count < chunk.size() ? chunk.slice(count, chunk.size()) : null;
                room -= chunk.byteSize(0, count);
            }
            if (rows.size() == 0 && failure != null) {
                throw Failures.rethrow(failure);
            }
            return rows.size() > 0;
        }

        private @Nullable Chunk nextChunk() {
            try {
                ended = ended || failure != null || !input.next();
            } catch (Throwable thrown) {
                failure = thrown;
                ended = true;
            }
            return ended ? null : input.chunk();
        }

        @Override
        public Chunk output() {
            return rows.chunk();
        }
    }
}
