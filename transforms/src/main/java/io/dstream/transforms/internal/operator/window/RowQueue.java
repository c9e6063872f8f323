package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.spill.RowBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Any number of rows, first in and first out. They stay in columns while they fit, and beyond that they spill. */
final class RowQueue {
    /** What the objects of one column take, which counts where chunks are tiny. */
    private static final int BYTES_PER_COLUMN = 160;

    private final Schema schema;
    private final BitSet columns;
    private final Run run;
    private final MemoryReservation allowance;
    private long size;

    // From the oldest rows to the newest: the front, those in memory, those being read back, and the overflow.
    private Chunk front;
    private int taken;
    private final Deque<ChunkBuffer> inMemory = new ArrayDeque<>();
    private @Nullable Spilled readBack;
    private @Nullable RowBuffer overflow;

    private long spilledRows;
    private long heldBytes;
    private @Nullable ChunkBuffer behindFront;
    private @Nullable ChunkBuffer spare;

    private record Spilled(RowBuffer buffer, Dstream rows) {}

    RowQueue(Schema schema, BitSet columns, Run run) {
        this.schema = schema;
        this.columns = columns;
        this.run = run;
        this.allowance = MemoryBudget.of(run).newReservation();
        this.front = Chunk.empty(schema);
    }

    /** Returns the buffers of a queue of so many columns: the rows that were last taken, the next ones, and a spare. */
    static long buffers(int columns) {
        return 3 * (columns + 1L);
    }

    long size() {
        return size;
    }

    /** Takes a copy of some rows, and leaves valid those that were last handed out. */
    void add(Chunk chunk) {
        size += chunk.size();
        long bytes = bytesOf(chunk);
        // One chunk is among the buffers that the plan has counted, and so needs no room in the allowance.
        if (spilledRows == 0
                && (heldBytes + bytes <= allowance.limit() || (inMemory.isEmpty() && allowance.limit() > 0))) {
            ChunkBuffer buffer = spare != null ? spare : new ChunkBuffer(schema, columns);
            spare = null;
            buffer.clear();
            buffer.append(chunk, 0, chunk.size());
            inMemory.add(buffer);
            hold(bytesOf(buffer.chunk()));
            return;
        }
        if (overflow == null) {
            overflow = new RowBuffer(schema, columns, run);
        }
        overflow.add(chunk);
        spilledRows += chunk.size();
    }

    /** Removes at least one of the oldest rows, of which there must be some. They are valid until more are taken. */
    Chunk take(int most) {
        if (taken == front.size()) {
            front = nextChunk();
            taken = 0;
        }
        int count = Math.min(most, front.size() - taken);
        taken += count;
        size -= count;
        return front.slice(taken - count, taken);
    }

    private Chunk nextChunk() {
        if (!inMemory.isEmpty()) {
            spare = behindFront;
            behindFront = inMemory.remove();
            Chunk chunk = behindFront.chunk();
            hold(-bytesOf(chunk));
            return chunk;
        }
        if (readBack != null && readBack.rows().next()) {
            spilledRows -= readBack.rows().chunk().size();
            return readBack.rows().chunk();
        }
        closeReadBack();
        RowBuffer next = Objects.requireNonNull(overflow);
        readBack = new Spilled(next, next.rows());
        overflow = null;
        return nextChunk();
    }

    private long bytesOf(Chunk chunk) {
        return chunk.byteSize(0, chunk.size()) + BYTES_PER_COLUMN * (columns.cardinality() + 1L);
    }

    private void hold(long moreBytes) {
        heldBytes += moreBytes;
        allowance.hold(heldBytes);
    }

    private void closeReadBack() {
        if (readBack != null) {
            readBack.rows().close();
            readBack.buffer().close();
            readBack = null;
        }
    }

    /** Frees its memory and files for good. */
    void close() {
        inMemory.clear();
        allowance.release();
        closeReadBack();
        if (overflow != null) {
            overflow.close();
        }
    }
}
