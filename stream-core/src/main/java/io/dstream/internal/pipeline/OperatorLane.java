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

    private final LaneRoom room = new LaneRoom();
    private @Nullable Chunk input;
    private int position;
    private boolean isPrepared;
    private boolean waitsToBeNext;

    // Of this morsel.
    private int mostRows;
    private long rowsBeforePrepared;
    private long rows;
    private long badRow;
    private @Nullable LongFunction<? extends RuntimeException> failure;

    OperatorLane(MorselOperator operator) {
        this.operator = operator;
    }

    void startMorsel() {
        mostRows = Integer.MAX_VALUE;
        waitsToBeNext = false;
        rows = 0;
        failure = null;
        actions.clear();
    }

    void accept(@Nullable Chunk chunk) {
        input = chunk;
        position = 0;
    }

    /**
     * Prepares as many of the accepted rows as fit, and returns the lane, or null if it has no rows or {@link #waitsToBeNext}.
     *
     * @param isNext whether all earlier morsels have been read
     */
    @Nullable
    MorselLane prepare(long columnBytes, boolean isNext) {
        isPrepared = false;
        waitsToBeNext = false;
        if (input == null || position == input.size()) {
            return null;
        }
        int fitting = ChunkSizes.fitting(input, position, columnBytes);
        if (operator instanceof RowOperator) {
            prepareInRoom(Math.min(fitting, mostRows), columnBytes, isNext);
        } else {
            prepareRows(fitting);
        }
        return isPrepared ? lane : null;
    }

    /** Prepares all of the accepted rows, and returns the lane, or null if it has no rows. */
    @Nullable
    MorselLane prepareAll() {
        isPrepared = false;
        if (input != null && input.size() > 0) {
            prepareRows(input.size());
        }
        return isPrepared ? lane : null;
    }

    private void prepareInRoom(int count, long columnBytes, boolean isNext) {
        // Its constants are computed outside the room, since fewer rows would not make them smaller.
        lane();
        try {
            room.run(columnBytes, count == 1 && isNext, () -> prepareRows(count));
            mostRows = Math.max(mostRows, count + count / 8 + 1);
        } catch (LaneRoom.Outgrown tooMany) {
            // A bad row is found again, once those before it have been passed on.
            failure = null;
            waitsToBeNext = count == 1;
            mostRows = Math.max(count / 2, 1);
            if (!waitsToBeNext) {
                prepareInRoom(mostRows, columnBytes, isNext);
            }
        }
    }

    private void prepareRows(int count) {
        MorselOperator.Lane working = lane();
        Chunk all = Objects.requireNonNull(input);
        rowsBeforePrepared = rows;
        Chunk some = count == all.size() ? all : all.slice(position, position + count);
        while (some.size() > 0 && !isPrepared) {
            try {
                working.prepare(some);
                isPrepared = true;
            } catch (RowException bad) {
                failAt((int) bad.row(), bad::at);
                some = some.slice(0, (int) bad.row());
            }
        }
        position += count;
        rows += count;
    }

    /** Tells whether the next row needs more than the {@link LaneRoom}, and so waits until all earlier morsels have been read. */
    boolean waitsToBeNext() {
        return waitsToBeNext;
    }

    boolean hasExceededRoom() {
        return room.isExceeded();
    }

    boolean hasMoreInput() {
        return input != null && position < input.size() && failure == null;
    }

    boolean hasMoreOutput() {
        return isPrepared && Objects.requireNonNull(lane).hasMore();
    }

    MorselOperator.Lane lane() {
        if (lane == null) {
            lane = operator.newLane(this);
        }
        return lane;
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
