package io.dstream.internal.pipeline;

import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Knows which morsel of a pipeline each turn is due to, and chooses what a free thread does next. It is queued with the workers
 * once for each task that could run.
 *
 * <p>The turns of a stage are divided among the threads, and a thread takes those of another only if it has nothing else to do.
 * So the state of a partition stays in the cache of one core. To move it for each morsel can cost more than the work itself.
 */
final class TaskBoard implements Runnable {
    static final int NONE = -1;

    private final RunContext run;
    private final Workers workers;

    /** By stage and turn, the number of the morsel that it is due to. */
    private final long[][] due;

    /** The morsels under way, by their numbers modulo the length. */
    private final @Nullable Entry[] entries;

    /** The threads in the order in which they came, which gives each its share of the turns. */
    private final List<Thread> threads = new ArrayList<>();

    /** Wakes the caller when a task is done, or can go on. */
    private final Semaphore news = new Semaphore(0);

    private long admitted;

    /** The tasks that are running or could. */
    private int atWork;

    private volatile Thread caller = Thread.currentThread();
    private volatile boolean isCancelled;

    private enum State {
        NEW,
        RUNNING,
        /** None of the turns that it needs is due to it. */
        WAITING,
        READY,
        DONE
    }

    private static final class Entry {
        final MorselTask task;

        /** By stage, a bit for each turn that it has no more use for. */
        final long[] passed;

        State state = State.NEW;
        int stage;
        long neededTurns;

        /** Whether the thread that runs it takes the turns of others too. */
        boolean takesAll;

        Entry(MorselTask task, int stages) {
            this.task = task;
            this.passed = new long[stages];
        }
    }

    /** Takes the number of turns of each stage, and the most morsels that will be under way at once. */
    TaskBoard(int[] turns, int lanes, RunContext run) {
        this.run = run;
        this.workers = Workers.of(run);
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

    /** Takes in the next morsel, for the workers or else for {@link #runHere}. */
    void admit(MorselTask task, boolean forWorkers) {
        synchronized (this) {
            Entry entry = new Entry(task, due.length);
            entries[(int) (admitted++ % entries.length)] = entry;
            if (forWorkers) {
                offer(entry, State.NEW);
            }
        }
        if (forWorkers) {
            workers.recruit();
        }
    }

    private void offer(Entry entry, State state) {
        workers.enqueue(this);
        entry.state = state;
        atWork++;
    }

    /** Runs the oldest task, to which every turn is due. */
    void runHere(MorselTask task) {
        synchronized (this) {
            entry(task.number).state = State.RUNNING;
            entry(task.number).takesAll = true;
            atWork++;
        }
        caller = Thread.currentThread();
        task.run();
    }

    @Override
    public void run() {
        MorselTask task = choose();
        if (task != null) {
            task.run();
        }
    }

    /** Prefers the oldest task with a turn for this thread, then the oldest that has not begun, and then the oldest of all. */
    private synchronized @Nullable MorselTask choose() {
        Entry own = null;
        Entry fresh = null;
        Entry foreign = null;
        for (long number = admitted - 1; number >= Math.max(admitted - entries.length, 0); number--) {
            Entry entry = entry(number);
            if (entry.state == State.NEW) {
                fresh = entry;
            } else if (entry.state == State.READY && (dueTurns(entry) & ownTurns(entry.stage)) != 0) {
                own = entry;
            } else if (entry.state == State.READY) {
                foreign = entry;
            }
        }
        Entry chosen = own != null ? own : fresh != null ? fresh : foreign;
        if (chosen == null || isCancelled) {
            stopWork();
            return null;
        }
        chosen.takesAll = own == null && fresh == null;
        chosen.state = State.RUNNING;
        return chosen.task;
    }

    private long dueTurns(Entry entry) {
        long turns = 0;
        for (long rest = entry.neededTurns; rest != 0; rest &= rest - 1) {
            if (due[entry.stage][Long.numberOfTrailingZeros(rest)] == entry.task.number) {
                turns |= Long.lowestOneBit(rest);
            }
        }
        return turns;
    }

    private long ownTurns(int stage) {
        if (!threads.contains(Thread.currentThread())) {
            threads.removeIf(thread -> !thread.isAlive());
            threads.add(Thread.currentThread());
        }
        int sharers = Math.min(workers.threads(), turnsOf(stage));
        long turns = 0;
        for (int turn = threads.indexOf(Thread.currentThread()) % sharers; turn < turnsOf(stage); turn += sharers) {
            turns |= 1L << turn;
        }
        return turns;
    }

    /** Returns one of some turns for a task to take now. If there is none, the task must stop, and will be run again. */
    synchronized int takeOrWait(MorselTask task, int stage, long turns) {
        Entry entry = entry(task.number);
        entry.stage = stage;
        entry.neededTurns = turns;
        long dueTurns = dueTurns(entry);
        long takeable = entry.takesAll || turnsOf(stage) == 1 ? dueTurns : dueTurns & ownTurns(stage);
        if (takeable != 0) {
            return Long.numberOfTrailingZeros(takeable);
        }
        if (dueTurns != 0 && !isCancelled) {
            offer(entry, State.READY);
        } else {
            entry.state = State.WAITING;
        }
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
                if (next.state == State.WAITING && dueTurns(next) != 0 && !isCancelled) {
                    offer(next, State.READY);
                    news.release();
                }
                return;
            }
        }
    }

    synchronized void complete(MorselTask task) {
        entry(task.number).state = State.DONE;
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
        return entry(task.number).state == State.DONE;
    }

    /** Tells a task that is going through many pieces to stop for now. */
    boolean mustStop() {
        return isCancelled || caller.isInterrupted() || run.isCancelled();
    }

    /** Returns when no task is running or could. */
    void cancel() {
        synchronized (this) {
            isCancelled = true;
            while (workers.withdraw(this)) {
                atWork--;
            }
        }
        while (isAtWork()) {
            news.acquireUninterruptibly();
        }
    }

    /** Lets go of all tasks, and so of their buffers, once none is at work. */
    synchronized void clear() {
        Arrays.fill(entries, null);
    }

    private synchronized boolean isAtWork() {
        return atWork > 0;
    }
}
