package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.Profile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries one morsel at a time through a lane of the source, which is stage 0, and then one of each operator. It never waits. If
 * a turn is not yet its own, it stops there, and the task before it has it run again.
 */
final class MorselTask {
    /** Actions may hold rows that nothing has been charged for, so after so many a morsel stops to have them done. */
    private static final int MOST_WAITING_ACTIONS = 8;

    /** Set by the scheduler, and read under the lock of the board. */
    long number;

    private final MorselScheduler pipeline;
    private final TaskBoard board;
    private final Profile profile;
    private final MorselSource.Reader sourceLane;

    /** The lane of stage 1 comes first. */
    private final OperatorLane[] operatorLanes;

    /** For each stage, whether an earlier one has another piece of this morsel. */
    private final boolean[] moreFollows;

    private long columnBytes;
    private int stage;
    private boolean isPrepared;
    private @Nullable MorselLane lane;
    private long turnsToTake;
    private boolean isLastPiece;

    /** The latest stage with a bad row. Those before it have no more rows to give. */
    private int failedStage;

    private @Nullable Chunk sourceRows;
    private boolean sourceHasRows;
    private boolean sourceHasDelivered;
    private @Nullable Chunk result;
    private boolean hasMore;
    private @Nullable Throwable failure;

    MorselTask(MorselScheduler pipeline, TaskBoard board) {
        this.pipeline = pipeline;
        this.board = board;
        this.profile = pipeline.profile;
        this.sourceLane = pipeline.source.borrow();
        this.operatorLanes = new OperatorLane[pipeline.operators.size()];
        for (int index = 0; index < operatorLanes.length; index++) {
            operatorLanes[index] = pipeline.operators.get(index).borrow();
        }
        this.moreFollows = new boolean[operatorLanes.length + 2];
    }

    /** Takes on the source's next morsel, of which an operator gets as many rows at once as have room for a column. */
    boolean claim(long morselNumber, long roomForColumn) {
        if (!sourceLane.claim()) {
            return false;
        }
        number = morselNumber;
        columnBytes = roomForColumn;
        stage = 0;
        isPrepared = false;
        failedStage = 0;
        sourceHasRows = false;
        sourceHasDelivered = false;
        for (OperatorLane operatorLane : operatorLanes) {
            operatorLane.startMorsel();
        }
        return true;
    }

    void run() {
        Profile.Counter outer = profile.counter();
        boolean isDone = true;
        try {
            if (stage == 0 && !isPrepared) {
                read();
            }
            isDone = advance();
        } catch (Throwable thrown) {
            failure = thrown;
            result = null;
            hasMore = false;
        } finally {
            profile.countIn(outer);
            if (isDone) {
                board.complete(this);
            }
        }
    }

    /** This is kept out of the loop over stages, which is soon hot, and would be compiled with all of the source inside. */
    private void read() {
        profile.countIn(pipeline.source.account.onWorkers);
        sourceLane.prepare();
    }

    /** Works until there are rows for the reader or the morsel is used up, or else returns false to wait for a turn. */
    private boolean advance() {
        while (true) {
            Profile.Account account = stage == 0 ? pipeline.source.account : pipeline.operators.get(stage - 1).account;
            profile.countIn(account.onWorkers);
            if (!isPrepared) {
                prepare();
            }
            if (turnsToTake != 0 && !takeTurns(account)) {
                return false;
            }
            Chunk rows = output();
            if (stage < operatorLanes.length) {
                operatorLanes[stage++].accept(rows);
                isPrepared = false;
            } else {
                result = rows;
                hasMore = goBackForMore();
                if (rows != null || !hasMore || board.mustStop() || needsCaller()) {
                    return true;
                }
            }
        }
    }

    private boolean needsCaller() {
        for (OperatorLane operatorLane : operatorLanes) {
            if (operatorLane.waitingActions() >= MOST_WAITING_ACTIONS || operatorLane.waitsToBeNext()) {
                return true;
            }
        }
        return false;
    }

    private void prepare() {
        lane = stage == 0 ? sourceLane : operatorLanes[stage - 1].prepare(columnBytes, sourceHasDelivered);
        isPrepared = true;
        turnsToTake = 0;
        int turns = board.turnsOf(stage);
        for (int turn = 0; lane != null && turn < turns; turn++) {
            turnsToTake |= lane.needsTurn(turn) ? 1L << turn : 0;
        }
        isLastPiece = !moreFollows[stage] && (stage == 0 || !operatorLanes[stage - 1].hasMoreInput());
        if (isLastPiece && Long.bitCount(turnsToTake) < turns) {
            board.pass(this, stage, ~turnsToTake & (-1L >>> -turns));
        }
    }

    private boolean takeTurns(Profile.Account account) {
        while (turnsToTake != 0) {
            int turn = board.takeOrWait(this, stage, turnsToTake);
            if (turn == TaskBoard.NONE) {
                return false;
            }
            profile.countIn(account.inTurn(turn));
            Objects.requireNonNull(lane).takeTurn(turn);
            profile.countIn(account.onWorkers);
            turnsToTake &= ~(1L << turn);
            if (isLastPiece) {
                board.pass(this, stage, 1L << turn);
            }
        }
        return true;
    }

    private @Nullable Chunk output() {
        Chunk rows = lane == null ? null : lane.output();
        if (stage == 0) {
            sourceHasRows = true;
            sourceRows = rows;
            moreFollows[1] = sourceLane.hasMore();
        } else {
            OperatorLane own = operatorLanes[stage - 1];
            failedStage = own.hasFailed() ? Math.max(failedStage, stage) : failedStage;
            moreFollows[stage + 1] = moreFollows[stage] || own.hasMoreInput() || own.hasMoreOutput();
        }
        return rows == null || rows.size() == 0 ? null : rows;
    }

    /** Moves to the last stage that has another piece, and tells whether there is one. */
    private boolean goBackForMore() {
        for (; stage >= Math.max(failedStage, 1); stage--) {
            OperatorLane own = operatorLanes[stage - 1];
            isPrepared = own.hasMoreOutput();
            if (isPrepared || own.hasMoreInput()) {
                lane = own.lane();
                return true;
            }
        }
        lane = sourceLane;
        isPrepared = true;
        return failedStage == 0 && sourceLane.hasMore();
    }

    /** Does what was left for the caller's thread, and returns the rows of the latest run, if it gave any. */
    @Nullable
    Chunk deliver() {
        if (sourceHasRows && !sourceHasDelivered) {
            sourceHasDelivered = true;
            sourceLane.deliver();
        }
        for (int index = 0; index < operatorLanes.length; index++) {
            if (operatorLanes[index].waitingActions() > 0) {
                profile.countIn(pipeline.operators.get(index).account.onCaller);
                operatorLanes[index].deliver();
                profile.countIn(pipeline.source.account.onCaller);
            }
        }
        return result;
    }

    /** Tells whether another run would go on with the same morsel. */
    boolean hasMore() {
        return hasMore;
    }

    /** Throws what follows the morsel's rows. A later stage saw only rows before any that failed an earlier, so it comes first. */
    void finish() {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        for (int index = operatorLanes.length - 1; index >= 0; index--) {
            OperatorNode node = pipeline.operators.get(index);
            node.rowsBefore = operatorLanes[index].finish(node.rowsBefore);
        }
        sourceLane.finish();
        replaceOversizedLanes();
    }

    /** Those after a lane that exceeded its {@link LaneRoom} go too, since they may point into its buffers or have copied them. */
    private void replaceOversizedLanes() {
        boolean isOversized = false;
        for (int index = 0; index < operatorLanes.length; index++) {
            isOversized |= operatorLanes[index].hasExceededRoom();
            if (isOversized) {
                operatorLanes[index] = pipeline.operators.get(index).borrow();
                result = null;
            }
        }
    }

    /** Returns the room for a column that the source's rows called for. */
    long columnBytesOfSource() {
        return sourceRows == null || operatorLanes.length == 0 ? 0 : ChunkSizes.columnBytes(sourceRows);
    }

    void giveLanesBack() {
        pipeline.source.giveBack(sourceLane);
        for (int index = 0; index < operatorLanes.length; index++) {
            pipeline.operators.get(index).giveBack(operatorLanes[index]);
        }
    }
}
