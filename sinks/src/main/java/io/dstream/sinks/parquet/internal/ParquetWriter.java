package io.dstream.sinks.parquet.internal;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Run;
import io.dstream.Sink;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.sinks.parquet.ParquetCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers rows into batches, of which each becomes one page of every leaf. While workers encode the leaves of one batch, the
 * next is filled, unless a chunk holds a whole batch, which needs no copy. A dictionary spans the pages of a row group, which
 * is why the work is divided by leaf and not by batch.
 *
 * <p>A batch ends only when it is full, never where a chunk does, so the bytes of the file do not depend on chunks or threads.
 */
public final class ParquetWriter implements Sink.Writer {
    /** A page of longs stays under 256 KiB, above which zstd wants longer matches than neighbouring numbers have. */
    private static final int PAGE_ROWS = 32_000;

    private static final long GROUP_ROWS = 8 * PAGE_ROWS;
    private static final long LARGEST_GROUP = 64 << 20;
    private static final long LARGEST_BATCH = 8 << 20;

    /** Two batches are held as columns with room to grow, and one as numbers, as a page and compressed. */
    private static final int BYTES_PER_BATCH_BYTE = 8;

    private final ParquetSchema layout;

    private final ParquetOutput file;
    private final long batchLimit;
    private final long groupLimit;

    /** A run with a small share of the budget would write tiny row groups for good, so they may grow while others leave room. */
    private final long sureGroupLimit;

    private final MemoryReservation growth;
    private final List<LeafWriter> leaves = new ArrayList<>();
    private final WorkerRing<Task> tasks;
    private ChunkBuffer filling;
    private ChunkBuffer encoding;
    private long batchBytes;
    private long groupRows;

    public ParquetWriter(ParquetSchema layout, ParquetCodec codec, Run run, ParquetOutput file) {
        this.layout = layout;

        this.file = file;
        MemoryBudget budget = MemoryBudget.of(run);
        batchLimit = Math.min(budget.ring() / BYTES_PER_BATCH_BYTE, LARGEST_BATCH);
        groupLimit = Math.min(budget.step() / 2, LARGEST_GROUP);
        sureGroupLimit = Math.min(budget.workspace() / 2, groupLimit);
        growth = budget.newReservation();
        tasks = new WorkerRing<>(Workers.of(run), layout.leaves.size(), Task::new);
        filling = new ChunkBuffer(layout.schema);
        encoding = new ChunkBuffer(layout.schema);
        for (ParquetSchema.Leaf leaf : layout.leaves) {
            leaves.add(new LeafWriter(leaf, codec, sureGroupLimit / layout.leaves.size()));
        }
    }

    @Override
    public void write(Chunk chunk) {
        for (int from = 0; from < chunk.size(); ) {
            int to = takeRows(chunk, from);
            boolean isFull = to < chunk.size() || filling.size() + to - from == PAGE_ROWS || batchBytes >= batchLimit;
            if (isFull && filling.size() == 0) {
                // These rows are a batch as they are, but valid only during this call.
                submit(chunk.slice(from, to));
                awaitPages();
            } else {
                filling.append(chunk, from, to);
                if (isFull) {
                    submitFilling();
                }
            }
            from = to;
        }
    }

    /** Counts as many rows as the batch has room for, and returns their end. An empty batch takes a row of any size. */
    private int takeRows(Chunk chunk, int from) {
        int last = from + Math.min(chunk.size() - from, PAGE_ROWS - filling.size());
        int to = from;
        for (int step = last - from; step > 0; step = Math.min(step, last - to)) {
            long bytes = ValueBytes.of(chunk, to, to + step);
            if (batchBytes + bytes <= batchLimit || (batchBytes == 0 && step == 1)) {
                batchBytes += bytes;
                to += step;
            } else {
                step /= 2;
            }
        }
        return to;
    }

    private boolean hasRoomFor(long bytes) {
        return bytes < sureGroupLimit || (bytes < groupLimit && growth.hold(bytes - sureGroupLimit));
    }

    private void submitFilling() {
        if (filling.size() > 0) {
            awaitPages();
            ChunkBuffer full = filling;
            filling = encoding;
            encoding = full;
            filling.clear();
            submit(full.chunk());
        }
    }

    private void submit(Chunk rows) {
        awaitPages();
        if (groupRows + rows.size() > GROUP_ROWS || !hasRoomFor(bytesOfGroup())) {
            writeGroup();
            growth.release();
        }
        groupRows += rows.size();
        batchBytes = 0;
        for (LeafWriter leaf : leaves) {
            tasks.vacant().work = () -> leaf.addPage(rows);
            tasks.submit();
        }
    }

    private void awaitPages() {
        while (!tasks.isEmpty()) {
            tasks.take();
        }
        // Buffers never shrink, so a huge row, or long text in one column after another, would stay or add up.
        long retained = 0;
        for (LeafWriter leaf : leaves) {
            retained += leaf.largestPage();
        }
        if (retained > 3 * batchLimit) {
            writeGroup();
            encoding = new ChunkBuffer(layout.schema);
            ChunkBuffer kept = new ChunkBuffer(layout.schema);
            kept.append(filling.chunk(), 0, filling.size());
            filling = kept;
            leaves.replaceAll(LeafWriter::renewed);
        }
    }

    private long bytesOfGroup() {
        long bytes = 0;
        for (LeafWriter leaf : leaves) {
            bytes += leaf.storedBytes();
        }
        return bytes;
    }

    private void writeGroup() {
        if (groupRows > 0) {
            file.writeGroup(leaves, groupRows);
            groupRows = 0;
        }
    }

    @Override
    public void commit() {
        submitFilling();
        awaitPages();
        writeGroup();
        file.commit();
    }

    @Override
    public void close() {
        growth.release();
        try (file) {
            tasks.clear();
        }
    }

    private static final class Task implements Runnable {
        Runnable work = () -> {};

        @Override
        public void run() {
            work.run();
        }
    }
}
