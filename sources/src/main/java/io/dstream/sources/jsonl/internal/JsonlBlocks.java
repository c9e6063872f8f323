package io.dstream.sources.jsonl.internal;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.TextErrors;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the inputs: cuts blocks on the caller's thread, does a job on each in parallel, and hands the jobs back in
 * order. The fault of a block is thrown after its job has been handed back.
 *
 * @param <J> the job, of which each slot has its own
 */
final class JsonlBlocks<J extends Consumer<JsonlBlock>> implements AutoCloseable {
    private static final int SMALLEST_BLOCK = 64;
    private static final int LARGEST_BLOCK = 1 << 18;

    private final InputSnapshot inputs;
    private final String task;
    private final Run run;
    private final Supplier<J> newJob;
    private final int blockSize;
    private final long totalBytes;
    private final WorkerRing<Slot> ring;

    private @Nullable JsonlBlockCutter cutter;
    private int inputIndex;
    private long bytesRead;
    private @Nullable Slot current;
    private long linesBefore;

    /** A failure to read, which waits until the blocks before it have been handed out. */
    private @Nullable ResourceException failure;

    /** Whether the last slot holds a huge line. Nothing is read until that is done with. */
    private boolean isOverdrawn;

    /** Creates a pass whose job takes so many bytes for each byte of a block. */
    JsonlBlocks(InputSnapshot inputs, long expansion, String task, Run run, Supplier<J> newJob) {
        this.inputs = inputs;
        this.task = task;
        this.run = run;
        this.newJob = newJob;
        this.blockSize =
                (int) Math.max(SMALLEST_BLOCK, Math.min(MemoryBudget.of(run).slot() / expansion, LARGEST_BLOCK));
        this.totalBytes = inputs.size();
        this.ring = new WorkerRing<>(Workers.of(run), MemoryBudget.of(run).ringSlots(), Slot::new);
    }

    /** Returns the next job, valid until the next call, or null at the end. */
    @Nullable
    J next() {
        if (current != null) {
            finish(current);
            current = null;
        }
        while (!ring.isFull() && inputIndex < inputs.list().size() && failure == null && !isOverdrawn) {
            submitBlock();
        }
        if (!ring.isEmpty()) {
            current = ring.take();
            return current.job;
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    /** Returns the name of the input that the latest job read. */
    String inputName() {
        return Objects.requireNonNull(current).block.inputName;
    }

    private void finish(Slot slot) {
        JsonlBlock block = slot.block;
        if (block.fault != null) {
            throw TextErrors.at(block.inputName, linesBefore + block.lines + 1, block.fault.problem);
        }
        linesBefore = block.endsInput ? 0 : linesBefore + block.lines;
        if (isHuge(block)) {
            slot.block = new JsonlBlock();
            slot.job = newJob.get();
            isOverdrawn = false;
        }
    }

    private boolean isHuge(JsonlBlock block) {
        return block.length > Math.max(4L * blockSize, MemoryBudget.of(run).slot() / 8) || block.fault != null;
    }

    private void submitBlock() {
        Input input = inputs.list().get(inputIndex);
        JsonlBlock block = ring.vacant().block;
        long readBefore = RunContext.of(run).bytesRead();
        try {
            if (cutter == null) {
                inputs.requireUnchanged(inputIndex);
                cutter = new JsonlBlockCutter(input, blockSize, run);
            }
            cutter.fill(block);
        } catch (IOException unreadable) {
            failure = InputSnapshot.unreadable(input, unreadable);
            return;
        }
        if (block.endsInput) {
            closeInput();
            inputs.requireUnchanged(inputIndex++);
        }
        isOverdrawn = isHuge(block);
        ring.submit();
        bytesRead += RunContext.of(run).bytesRead() - readBefore;
        run.settings().monitor().progress(task, bytesRead, totalBytes);
    }

    @Override
    public void close() {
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
        JsonlBlock block = new JsonlBlock();
        J job = newJob.get();

        @Override
        public void run() {
            job.accept(block);
        }
    }
}
