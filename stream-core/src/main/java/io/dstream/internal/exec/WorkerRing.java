package io.dstream.internal.exec;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs slots in parallel and hands them back in the order in which they were submitted.
 *
 * <p>One thread drives a ring: it fills the {@link #vacant} slot and calls {@link #submit}, and later calls {@link #take}.
 * A slot owns its buffers and is used again, so the size of the ring bounds memory.
 *
 * @param <S> a slot, whose {@code run} method does the parallel work
 */
public final class WorkerRing<S extends Runnable> {
    private final Workers workers;
    private final int size;
    private final Supplier<S> newSlot;
    private final Deque<Task> submitted = new ArrayDeque<>();
    private final Deque<Task> idle = new ArrayDeque<>();

    /** Creates a ring of at most {@code size} slots, each made when first needed. */
    public WorkerRing(Workers workers, int size, Supplier<S> newSlot) {
        this.workers = workers;
        this.size = size;
        this.newSlot = newSlot;
    }

    /** Tells whether every slot is submitted. */
    public boolean isFull() {
        return submitted.size() == size;
    }

    /** Tells whether no slot is submitted. */
    public boolean isEmpty() {
        return submitted.isEmpty();
    }

    /** Tells whether {@link #take} would return at once. */
    public boolean isOldestDone() {
        return !submitted.isEmpty() && submitted.element().done.availablePermits() > 0;
    }

    /** Returns the slot to fill next. It may be one that {@link #take} returned, which the caller thereby gives up. */
    public S vacant() {
        return vacantTask().slot;
    }

    private Task vacantTask() {
        if (idle.isEmpty()) {
            idle.push(new Task(newSlot.get()));
        }
        return idle.element();
    }

    /** Starts the work of the vacant slot. */
    public void submit() {
        Task task = vacantTask();
        task.counter = workers.profile.current().onWorkers;
        // Either call may run out of memory. In this order, clear() never waits for a task that nobody has.
        workers.enqueue(task);
        submitted.add(idle.pop());
        workers.recruit();
    }

    /** Waits for the oldest submitted slot and returns it, or throws what its work threw. */
    public S take() {
        workers.checkpoint();
        Task task = submitted.element();
        while (!task.done.tryAcquire()) {
            if (!workers.help()) {
                task.done.acquireUninterruptibly();
                break;
            }
        }
        idle.push(submitted.remove());
        if (task.failure != null) {
            throw Failures.rethrow(task.failure);
        }
        return task.slot;
    }

    /** Discards all submitted work. When this returns, no thread is using a slot. */
    public void clear() {
        submitted.removeIf(workers::withdraw);
        for (Task task : submitted) {
            task.done.acquireUninterruptibly();
            idle.push(task);
        }
        submitted.clear();
    }

    private final class Task implements Runnable {
        final S slot;
        final Semaphore done = new Semaphore(0);
        Profile.Counter counter = workers.profile.rest.onWorkers;

        @Nullable
        Throwable failure;

        Task(S slot) {
            this.slot = slot;
        }

        @Override
        public void run() {
            failure = null;
            Profile.Counter outer = workers.profile.counter();
            try {
                workers.profile.countIn(counter);
                slot.run();
            } catch (Throwable thrown) {
                failure = thrown;
            } finally {
                workers.profile.countIn(outer);
                done.release();
            }
        }
    }
}
