package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.RowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one lane of an operator. It cuts a chunk that is too long for the budget, counts rows, and keeps a failure until the rows
 * before it have been read. So the first bad row is the one reported, wherever chunks are cut.
 */
final class OperatorLane implements Morsel {
    private final MorselOperator operator;
    private final List<Runnable> actions = new ArrayList<>();

    /** Made for the first rows, since an operator after an aggregate sees none for a long time. */
    private MorselOperator.@Nullable Lane lane;

    private @Nullable Chunk input;
    private int position;
    private boolean isPrepared;

    // Of this morsel.
    private long rowsBeforePrepared;
    private long rows;
    private long badRow;
    private @Nullable LongFunction<? extends RuntimeException> failure;

    OperatorLane(MorselOperator operator) {
        this.operator = operator;
    }

    void startMorsel() {
        rows = 0;
        failure = null;
        actions.clear();
    }

    void accept(@Nullable Chunk chunk) {
        input = chunk;
        position = 0;
    }

    /** Prepares as many of the accepted rows as fit, and returns the lane, or null if it has no rows. */
    @Nullable
    MorselLane prepare(long columnBytes) {
        isPrepared = false;
        if (input == null || position == input.size()) {
            return null;
        }
        if (lane == null) {
            lane = operator.newLane(this);
        }
        int from = position;
        position += ChunkSizes.fitting(input, from, columnBytes);
        rowsBeforePrepared = rows;
        rows += position - from;
        Chunk some = position - from == input.size() ? input : input.slice(from, position);
        while (some.size() > 0) {
            try {
                lane.prepare(some);
                isPrepared = true;
                return lane;
            } catch (RowException bad) {
                failAt((int) bad.row(), bad::at);
                some = some.slice(0, (int) bad.row());
            }
        }
        return null;
    }

    boolean hasMoreInput() {
        return input != null && position < input.size() && failure == null;
    }

    boolean hasMoreOutput() {
        return isPrepared && Objects.requireNonNull(lane).hasMore();
    }

    MorselLane lane() {
        return Objects.requireNonNull(lane);
    }

    @Override
    public void failAt(int row, LongFunction<? extends RuntimeException> ofNumber) {
        if (failure == null || rowsBeforePrepared + row < badRow) {
            badRow = rowsBeforePrepared + row;
            failure = ofNumber;
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    @Override
    public void onDelivery(Runnable action) {
        actions.add(action);
    }

    int waitingActions() {
        return actions.size();
    }

    void deliver() {
        for (Runnable action : actions) {
            action.run();
        }
        actions.clear();
    }

    /** Throws the failure of a row, if any, or else returns the rows up to the end of this morsel. */
    long finish(long rowsBefore) {
        if (failure != null) {
            throw failure.apply(rowsBefore + badRow);
        }
        return rowsBefore + rows;
    }
}
