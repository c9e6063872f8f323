package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one pipeline. The caller's thread claims morsels, helps the workers to carry them, and takes their results in order.
 *
 * <p>The first morsel runs alone, on that thread. So a small table starts no other, and the morsel's size tells how many fit.
 */
final class MorselScheduler {
    final SourceNode source;
    final List<OperatorNode> operators;
    final Profile profile;

    private final Run run;
    private final TaskBoard board;
    private final Deque<MorselTask> underWay = new ArrayDeque<>();
    private final Deque<MorselTask> idle = new ArrayDeque<>();
    private final long columnBytesOfAllLanes;
    private int lanes = 1;
    private long claimed;
    private boolean sourceHasEnded;
    private boolean hasEnded;

    /** A failure to claim, which waits until the morsels before it have been read. */
    private @Nullable Throwable failure;

    /** The task whose result the reader has. */
    private @Nullable MorselTask latest;

    private boolean latestIsDetached;

    MorselScheduler(SourceNode source, List<OperatorNode> operators, Run run) {
        this.source = source;
        this.operators = operators;
        this.run = run;
        this.profile = Profile.of(run);
        int[] turns = new int[operators.size() + 1];
        turns[0] = source.source.turns();
        for (int index = 0; index < operators.size(); index++) {
            turns[index + 1] = operators.get(index).operator.turns();
        }
        this.board = new TaskBoard(turns, source.source.lanes(), RunContext.of(run));
        this.columnBytesOfAllLanes = MemoryBudget.of(run).columnBytesOfLanes();
    }

    /** Returns the next rows, valid until the next call, or null at the end. */
    @Nullable
    Chunk next() {
        profile.countIn(source.account.onCaller);
        while (!hasEnded) {
            Failures.requireUninterrupted(Thread.currentThread());
            RunContext.of(run).checkpoint();
            if (latest != null && latest.hasMore()) {
                board.runHere(latest);
            } else {
                retireLatest();
                claimMorsels();
            }
            latest = underWay.peek();
            if (latest == null) {
                end();
            } else {
                board.await(latest);
                Chunk rows = latest.deliver();
                if (rows != null) {
                    return rows;
                }
            }
        }
        return null;
    }

    private void retireLatest() {
        if (latest == null) {
            return;
        }
        latest.finish();
        if (claimed == 1 && !(operators.isEmpty() && source.source.isCheap())) {
            // Later morsels may be a little larger.
            long fitting = columnBytesOfAllLanes / Math.max(latest.columnBytesOfSource() * 5 / 4, 1);
            lanes = (int) Math.max(1, Math.min(fitting, MemoryBudget.of(run).lanes(source.source.lanes())));
        }
        underWay.remove();
        if (!latestIsDetached) {
            idle.push(latest);
        }
        latest = null;
        latestIsDetached = false;
    }

    private void claimMorsels() {
        while (!sourceHasEnded && underWay.size() < lanes && (underWay.isEmpty() || !source.source.isFull())) {
            if (idle.isEmpty()) {
                idle.push(new MorselTask(this, board));
            }
            MorselTask task = idle.element();
            try {
                sourceHasEnded = !task.claim(claimed, columnBytesOfAllLanes / lanes);
            } catch (Throwable thrown) {
                failure = thrown;
                sourceHasEnded = true;
            }
            if (!sourceHasEnded) {
                claimed++;
                underWay.add(idle.pop());
                board.admit(task, lanes > 1);
                if (lanes == 1) {
                    board.runHere(task);
                }
            }
        }
    }

    private void end() {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        hasEnded = true;
        giveLanesBack();
        // Or those of many sources that have ended would add up.
        source.dropLanes();
        source.source.end();
    }

    /** Sees to it that the latest rows stay valid when the pipeline goes on, or tells that this cannot be done. */
    boolean detachLatest() {
        latestIsDetached = latest != null && !latest.hasMore();
        return latest == null || latestIsDetached;
    }

    /** Discards all work. When this returns, no thread is using a lane. */
    void cancel() {
        board.cancel();
        idle.addAll(underWay);
        underWay.clear();
        giveLanesBack();
    }

    private void giveLanesBack() {
        for (MorselTask task : idle) {
            task.giveLanesBack();
        }
        idle.clear();
        board.clear();
    }
}
