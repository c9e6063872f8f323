package io.dstream.internal.pipeline;

import io.dstream.internal.exec.Workers;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Knows which morsel of a pipeline each turn is due to, and which tasks are at work, waiting for a turn, or done. */
final class TurnOrder {
    static final int NONE = -1;

    private final Workers workers;

    /** By stage and turn, the number of the morsel that it is due to. */
    private final long[][] due;

    /** The morsels under way, by their numbers modulo the length. */
    private final @Nullable Entry[] entries;

    /** Wakes the caller when a task is done, or is queued again. */
    private final Semaphore news = new Semaphore(0);

    private long admitted;
    private int atWork;
    private volatile Thread caller = Thread.currentThread();
    private volatile boolean isCancelled;

    private static final class Entry {
        final MorselTask task;

        /** By stage, a bit for each turn that it has no more use for. */
        final long[] passed;

        int awaitedStage = NONE;
        boolean isDone;

        Entry(MorselTask task, int stages) {
            this.task = task;
            this.passed = new long[stages];
        }
    }

    /** Takes the number of turns of each stage, and the most morsels that will be under way at once. */
    TurnOrder(int[] turns, int lanes, Workers workers) {
        this.workers = workers;
        this.entries = new Entry[lanes];
        this.due = new long[turns.length][];
        for (int stage = 0; stage < turns.length; stage++) {
            due[stage] = new long[turns[stage]];
        }
    }

    int turnsOf(int stage) {
        return due[stage].length;
    }

    private Entry entry(long number) {
        return Objects.requireNonNull(entries[(int) (number % entries.length)]);
    }

    /** Takes in the next morsel. */
    synchronized void admit(MorselTask task) {
        entries[(int) (admitted++ % entries.length)] = new Entry(task, due.length);
    }

    void submit(MorselTask task) {
        synchronized (this) {
            workers.enqueue(task);
            atWork++;
        }
        workers.recruit();
    }

    /** Runs the oldest task, to which every turn is due. */
    void runHere(MorselTask task) {
        synchronized (this) {
            entry(task.number).isDone = false;
            atWork++;
        }
        caller = Thread.currentThread();
        task.run();
    }

    /** Returns one of some turns that is due to a task. If none is, the task must stop, and is queued again once one is. */
    synchronized int takeOrWait(MorselTask task, int stage, long turns) {
        for (long rest = turns; rest != 0; rest &= rest - 1) {
            int turn = Long.numberOfTrailingZeros(rest);
            if (due[stage][turn] == task.number) {
                return turn;
            }
        }
        entry(task.number).awaitedStage = stage;
        stopWork();
        return NONE;
    }

    /** Records that a task has no more use for some turns, and hands on those that were due to it. */
    synchronized void pass(MorselTask task, int stage, long turns) {
        entry(task.number).passed[stage] |= turns;
        for (long rest = turns; rest != 0; rest &= rest - 1) {
            int turn = Long.numberOfTrailingZeros(rest);
            if (due[stage][turn] == task.number) {
                handOn(stage, turn);
            }
        }
    }

    private void handOn(int stage, int turn) {
        while (++due[stage][turn] < admitted) {
            Entry next = entry(due[stage][turn]);
            if ((next.passed[stage] >>> turn & 1) == 0) {
                if (next.awaitedStage == stage && !isCancelled) {
                    // Ahead of new morsels, since all later ones wait for it.
                    workers.enqueueFirst(next.task);
                    next.awaitedStage = NONE;
                    atWork++;
                    news.release();
                }
                return;
            }
        }
    }

    synchronized void complete(MorselTask task) {
        entry(task.number).isDone = true;
        stopWork();
    }

    private void stopWork() {
        atWork--;
        news.release();
    }

    /** Returns when a task is done, doing queued work meanwhile. */
    void await(MorselTask task) {
        caller = Thread.currentThread();
        news.drainPermits();
        while (!isDone(task)) {
            if (!workers.help()) {
                news.acquireUninterruptibly();
            }
        }
    }

    private synchronized boolean isDone(MorselTask task) {
        return entry(task.number).isDone;
    }

    /** Tells a task that is going through many pieces to stop for now. */
    boolean mustStop() {
        return isCancelled || caller.isInterrupted();
    }

    /** Returns when none of the tasks is queued or at work. */
    void cancel(Iterable<MorselTask> tasks) {
        synchronized (this) {
            isCancelled = true;
            for (MorselTask task : tasks) {
                atWork -= workers.withdraw(task) ? 1 : 0;
            }
        }
        while (isAtWork()) {
            news.acquireUninterruptibly();
        }
    }

    private synchronized boolean isAtWork() {
        return atWork > 0;
    }
}
