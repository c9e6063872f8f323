package io.dstream.sources.csv.internal.block;

import io.dstream.Monitor;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files of a source: cuts blocks on the caller's thread, splits them and does a job on each in
 * parallel, and hands them back in order.
 *
 * @param <J> the job, of which each slot has its own
 */
public final class BlockStream<J extends Consumer<CsvBlock>> implements AutoCloseable {
    /** The most that marks, bounds and columns commonly take for each byte of a block. */
    private static final int BYTES_PER_BLOCK_BYTE = 8;

    /** In each slot, the reader and the buffer of a column take about as much as so many buffers. */
    private static final int BUFFERS_PER_COLUMN = 3;

    private final List<CsvFile> files;
    private final CsvOptions options;
    private final Run run;
    private final String task;
    private final long totalBytes;
    private final int blockSize;
    private final int columnsFilled;
    private final WorkerRing<Slot> ring;

    private @Nullable CsvBlockCutter cutter;
    private int fileIndex;

    /** A failure to read, which waits until the blocks before it have been handed out. */
    private @Nullable RuntimeException failure;

    /** A slot that holds one huge record. Nothing is read until it is done with, and its buffers are then dropped. */
    private @Nullable Slot oversized;

    private long nextLine;

    private long bytesRead;

    /** What a pass is for. */
    public enum Purpose {
        /** Only its first block is taken, whose size no setting may change. */
        SAMPLE,
        SURVEY,
        SCAN
    }

    public BlockStream(CsvColumns columns, Purpose purpose, Run run, Supplier<J> newJob) {
        this.files = columns.files;
        this.options = columns.options;
        this.run = run;
        this.task = purpose == Purpose.SCAN ? "reading" : "finding types";
        this.totalBytes = totalBytes(files);
        boolean sample = purpose == Purpose.SAMPLE;
        long affordable = MemoryBudget.of(run).slot() / BYTES_PER_BLOCK_BYTE;
        this.blockSize = sample ? options.sampleSize : (int) Math.min(options.blockSize, affordable);
        this.columnsFilled = purpose == Purpose.SCAN ? columns.size() : 0;
        int slots = sample ? 1 : MemoryBudget.of(run).ringSlots((long) BUFFERS_PER_COLUMN * columns.size());
        this.ring = new WorkerRing<>(Workers.of(run), slots, () -> new Slot(newJob));
    }

    private static long totalBytes(List<CsvFile> files) {
        long total = 0;
        for (CsvFile file : files) {
            long size = file.input().size();
            if (size == Monitor.UNKNOWN) {
                return size;
            }
            total += size;
        }
        return total;
    }

    /** Returns the next slot, valid until the next call, or null at the end. Its block may have a fault. */
    public @Nullable Slot next() {
        if (oversized != null && ring.isEmpty()) {
            oversized.renew();
            oversized = null;
        }
        while (!ring.isFull() && fileIndex < files.size() && failure == null && oversized == null) {
            submitBlock();
        }
        if (ring.isEmpty()) {
            if (failure != null) {
                throw failure;
            }
            return null;
        }
        Slot slot = ring.take();
        CsvBlock block = slot.block;
        block.firstLine = nextLine > 0 ? nextLine : block.file.dataLine();
        nextLine = block.endsFile ? 0 : block.firstLine + block.lineCount;
        return slot;
    }

    public boolean isAtEnd() {
        return fileIndex == files.size() && ring.isEmpty();
    }

    /** Returns how far it has come, from 0 to 1, or 1 if the size of the files is unknown. */
    public double shareRead() {
        return totalBytes > 0 ? Math.min(1, (double) bytesRead / totalBytes) : 1;
    }

    private void submitBlock() {
        CsvFile file = files.get(fileIndex);
        Slot slot = ring.vacant();
        long readBefore = RunContext.of(run).bytesRead();
        try {
            if (cutter == null) {
                requireUnchanged(file);
                cutter = new CsvBlockCutter(file, options, blockSize, Math.max(columnsFilled, file.width()), run);
            }
            cutter.fill(slot.block);
            if (slot.block.endsFile) {
                requireUnchanged(file);
                closeFile();
                fileIndex++;
            }
        } catch (IOException unreadable) {
            failure = InputSnapshot.unreadable(file.input(), unreadable);
            return;
        }
        if (slot.block.bytes.length > 2 * BlockSplitter.LARGEST_ORDINARY_BLOCK) {
            oversized = slot;
        }
        ring.submit();
        bytesRead += RunContext.of(run).bytesRead() - readBefore;
        run.settings().monitor().progress(task, bytesRead, totalBytes);
    }

    public static void requireUnchanged(CsvFile file) throws IOException {
        if (!file.input().version().equals(file.version())) {
            throw ResourceException.changed(file.input().name());
        }
    }

    /** Goes back to the start, keeping the buffers. */
    public void rewind() {
        close();
        fileIndex = 0;
        nextLine = 0;
        bytesRead = 0;
        failure = null;
    }

    @Override
    public void close() {
        ring.clear();
        closeFile();
    }

    private void closeFile() {
        if (cutter != null) {
            cutter.close();
            cutter = null;
        }
    }

    /** A block, with the job that has been done on it. */
    public final class Slot implements Runnable {
        public CsvBlock block;
        public J job;

        private final Supplier<J> newJob;
        private @Nullable BlockSplitter splitter;

        Slot(Supplier<J> newJob) {
            this.newJob = newJob;
            block = new CsvBlock(files.get(0));
            job = newJob.get();
        }

        public void renew() {
            block = new CsvBlock(files.get(0));
            job = newJob.get();
            splitter = null;
        }

        @Override
        public void run() {
            if (splitter == null || splitter.dialect != block.file.dialect()) {
                splitter = new BlockSplitter(block.file, options);
            }
            splitter.split(block);
            job.accept(block);
        }
    }
}
