package io.dstream.sources.internal.io;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the files of a text source: cuts blocks on the caller's thread, does a job on each in parallel, and hands
 * the jobs back in order. The fault of a block is thrown after its job has been handed back.
 *
 * @param <B> the blocks of the format
 * @param <J> the job, of which each slot has its own
 */
public final class BlockReader<B extends TextBlock, J extends Consumer<B>> implements AutoCloseable {
    private static final int LONGEST_RECORD = 64 << 20;

    private final InputSnapshot inputs;
    private final Factory<B> factory;
    private final String task;
    private final Run run;
    private final Supplier<J> newJob;
    private final long totalBytes;
    private final WorkerRing<Slot> ring;

    private @Nullable Cutter<B> cutter;
    private int inputIndex;
    private long bytesRead;
    private long nextLine;
    private @Nullable Slot latest;

    /** A failure to read, which waits until the blocks before it have been handed out. */
    private @Nullable ResourceException failure;

    /** A slot that holds one huge record. Nothing is read until it is done with, and its buffers are then dropped. */
    private @Nullable Slot oversized;

    /** How a format cuts its files into blocks. */
    public interface Factory<B> {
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

    /** Starts a pass that either reads rows or only finds their types. */
    public BlockReader(
            InputSnapshot inputs, Factory<B> factory, int slots, boolean readsRows, Run run, Supplier<J> newJob) {
        this.inputs = inputs;
        this.factory = factory;
        this.task = readsRows ? "reading" : "finding types";
        this.run = run;
        this.newJob = newJob;
        this.totalBytes = inputs.size();
        this.ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
    }

    /** Returns the most bytes that one record may have. */
    public static int recordLimit(Run run) {
        return (int) Math.min(LONGEST_RECORD, MemoryBudget.of(run).record());
    }

    /** Returns the next job, valid until the next call, or null at the end. */
    public @Nullable J next() {
        if (latest != null) {
            latest.block.throwIfFaulty();
            latest = null;
        }
        if (oversized != null && ring.isEmpty()) {
            oversized.renew();
            oversized = null;
        }
        while (!ring.isFull() && inputIndex < inputs.list().size() && failure == null && oversized == null) {
            submitBlock();
        }
        if (ring.isEmpty()) {
            if (failure != null) {
                throw failure;
            }
            return null;
        }
        latest = ring.take();
        TextBlock block = latest.block;
        block.firstLine = nextLine > 0 ? nextLine : block.firstLineOfFile();
        nextLine = block.endsFile ? 0 : block.firstLine + block.lineCount;
        return latest.job;
    }

    /** Returns the block of the latest job. */
    public B block() {
        return Objects.requireNonNull(latest).block;
    }

    /** Gives up the latest job and its block, which so stay valid. The caller must throw any fault of that block. */
    public void detachLatest() {
        if (latest != null) {
            latest.renew();
        }
    }

    public boolean isAtEnd() {
        return inputIndex == inputs.list().size() && ring.isEmpty();
    }

    /** Returns how far it has come, from 0 to 1, or 1 if the size of the files is unknown. */
    public double shareRead() {
        return totalBytes > 0 ? Math.min(1, (double) bytesRead / totalBytes) : 1;
    }

    private void submitBlock() {
        Slot slot = ring.vacant();
        long readBefore = RunContext.of(run).bytesRead();
        try {
            if (cutter == null) {
                inputs.requireUnchanged(inputIndex);
                cutter = factory.open(inputIndex);
            }
            cutter.fill(slot.block);
            if (slot.block.endsFile) {
                inputs.requireUnchanged(inputIndex);
                closeInput();
                inputIndex++;
            }
        } catch (IOException unreadable) {
            failure = ResourceException.unreadable(inputs.list().get(inputIndex).name(), unreadable);
            return;
        }
        if (slot.block.isOversized()) {
            oversized = slot;
        }
        ring.submit();
        bytesRead += RunContext.of(run).bytesRead() - readBefore;
        run.settings().monitor().progress(task, bytesRead, totalBytes);
    }

    /** Goes back to the start, keeping the buffers. */
    public void rewind() {
        close();
        inputIndex = 0;
        nextLine = 0;
        bytesRead = 0;
        failure = null;
    }

    @Override
    public void close() {
        latest = null;
        ring.clear();
        closeInput();
    }

    private void closeInput() {
        if (cutter != null) {
            cutter.close();
            cutter = null;
        }
    }

    private final class Slot implements Runnable {
        B block = factory.newBlock();
        J job = newJob.get();

        void renew() {
            block = factory.newBlock();
            job = newJob.get();
        }

        @Override
        public void run() {
            block.prepare();
            job.accept(block);
        }
    }
}
