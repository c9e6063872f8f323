package io.dstream.sinks.parquet.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.batch.Batch;
import io.dstream.internal.batch.BatchGatherer;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.sinks.parquet.ParquetCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into batches, of which each becomes one page of every leaf. While workers encode the leaves of one batch, the
 * next is filled, unless a chunk holds a whole batch, which needs no copy. A dictionary spans the pages of a row group, which
 * is why the work is divided by leaf and not by batch.
 *
 * <p>A batch ends only when it is full, never where a chunk does, so the bytes of the file do not depend on chunks or threads.
 */
public final class ParquetWriter implements PipelinedWriter {
    /** A page of longs stays under 256 KiB, above which zstd wants longer matches than neighbouring numbers have. */
    private static final int PAGE_ROWS = 32_000;

    private static final long GROUP_ROWS = 8 * PAGE_ROWS;
    private static final long LARGEST_GROUP = 64 << 20;
    private static final long LARGEST_BATCH = 8 << 20;

    /** Two batches are held as columns with room to grow, and one as numbers, as a page and compressed. */
    private static final int BYTES_PER_BATCH_BYTE = 8;

    private final ParquetOutput file;
    private final long batchLimit;
    private final long groupLimit;

    /** A run with a small share of the budget would write tiny row groups for good, so they may grow while others leave room. */
    private final long sureGroupLimit;

    private final MemoryReservation growth;
    private final List<LeafWriter> leaves = new ArrayList<>();
    private final WorkerRing<Task> tasks;
    private final BatchGatherer batches;

    /** A worker writes one row group while the next is encoded, if there is room for both. */
    private final WorkerRing<Task> writing;

    private final MemoryReservation unwritten;
    private @Nullable Batch encoding;
    private long groupRows;

    public ParquetWriter(ParquetSchema layout, ParquetCodec codec, Run run, ParquetOutput file) {
        this.file = file;
        MemoryBudget budget = MemoryBudget.of(run);
        batchLimit = Math.min(budget.ring() / BYTES_PER_BATCH_BYTE, LARGEST_BATCH);
        groupLimit = Math.min(budget.step() / 2, LARGEST_GROUP);
        sureGroupLimit = Math.min(budget.workspace() / 2, groupLimit);
        growth = budget.newReservation();
        tasks = new WorkerRing<>(Workers.of(run), layout.leaves.size(), Task::new);
        batches = new BatchGatherer(
                layout.schema, new BatchGatherer.Limits(PAGE_ROWS, batchLimit, ValueBytes::of, 0), run, this::submit);
        writing = new WorkerRing<>(Workers.of(run), 1, Task::new);
        unwritten = budget.newReservation();
        for (ParquetSchema.Leaf leaf : layout.leaves) {
            leaves.add(new LeafWriter(leaf, codec, sureGroupLimit / layout.leaves.size()));
        }
    }

    @Override
    public void write(Chunk chunk) {
        batches.add(chunk);
    }

    @Override
    public long writeAll(Dstream rows) {
        return batches.addAll(rows, chunk -> {});
    }

    private boolean hasRoomFor(long bytes) {
        return bytes < sureGroupLimit || (bytes < groupLimit && growth.hold(bytes - sureGroupLimit));
    }

    private void submit(Batch batch) {
        Chunk rows = batch.rows();
        awaitPages();
        if (groupRows + rows.size() > GROUP_ROWS || !hasRoomFor(bytesOfGroup())) {
            writeGroup();
            growth.release();
        }
        groupRows += rows.size();
        encoding = batch;
        for (LeafWriter leaf : leaves) {
            tasks.vacant().work = () -> leaf.addPage(rows);
            tasks.submit();
        }
        if (batch.isBorrowed()) {
            awaitPages();
        }
    }

    private void awaitPages() {
        while (!tasks.isEmpty()) {
            tasks.take();
        }
        if (encoding != null) {
            encoding.release();
            encoding = null;
        }
        // Buffers never shrink, so a huge row, or long text in one column after another, would stay or add up.
        long retained = 0;
        for (LeafWriter leaf : leaves) {
            retained += leaf.largestPage();
        }
        if (retained > 3 * batchLimit) {
            writeGroup();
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
            awaitWriting();
            long bytes = bytesOfGroup();
            Runnable write = file.placeGroup(leaves, groupRows);
            groupRows = 0;
            if (bytes <= Math.min(unwritten.limit(), groupLimit + batchLimit)) {
                unwritten.hold(bytes);
                writing.vacant().work = write;
                writing.submit();
            } else {
                write.run();
            }
        }
    }

    private void awaitWriting() {
        if (!writing.isEmpty()) {
            writing.take();
            unwritten.release();
        }
    }

    @Override
    public void commit() {
        batches.flush();
        awaitPages();
        writeGroup();
        awaitWriting();
        file.commit();
    }

    @Override
    public void close() {
        growth.release();
        unwritten.release();
        try (file;
                batches) {
            tasks.clear();
            writing.clear();
        }
    }

    private static final class Task implements Runnable {
        Runnable work = () -> {};

        @Override
        public void run() {
            work.run();
            work = () -> {};
        }
    }
}
