package io.dstream.transforms.internal.operator.asof;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends to each left row some columns of its match. Unless all right rows are at hand, the left ones must be sorted. */
final class AsOfOperator extends Transform {
    private final AsOfStage plan;
    private final BitSet wanted;
    private final AsOfRightRows right;
    private final Projection output;
    private final int[] keyPositions;
    private final int timePosition;
    private final KeyEncoder keys;
    private final KeyEncoder keysAndTime;
    private final RowPicks picks = new RowPicks();
    private final ColumnBuffer[] buffers;

    private Chunk chunk;
    private int row;
    private int after;

    AsOfOperator(Dstream left, AsOfRightRows right, Projection output, AsOfStage plan, BitSet wanted) {
        super(left, output.schema());
        this.plan = plan;
        this.wanted = wanted;
        this.right = right;
        this.output = output;
        // The left rows have just their keys and their time, and perhaps their numbers after those.
        this.timePosition = plan.left().keyCount();
        this.keyPositions = IntStream.range(0, timePosition).toArray();
        this.keys = KeyEncoder.of(keyPositions);
        this.keysAndTime = KeyEncoder.of(IntStream.rangeClosed(0, timePosition).toArray());
        this.buffers = plan.takenTypes().stream().map(ColumnBuffer::of).toArray(ColumnBuffer[]::new);
        this.chunk = Chunk.empty(left.schema());
    }

    @Override
    protected @Nullable Chunk produce() {
        if (row < chunk.size()) {
            right.advance();
        } else {
            Chunk next = nextInput();
            if (next == null) {
                return null;
            }
            chunk = next;
            row = 0;
            keys.encode(chunk);
            keysAndTime.encode(chunk);
        }
        int first = row;
        matchRowsInReach();
        Column[] results = new Column[buffers.length];
        wanted.stream()
                .forEach(index -> results[index] =
                        picks.from(right.rows().column(plan.taken().get(index)), buffers[index]));
        return output.apply(chunk.slice(first, row), results);
    }

    /** Goes on to the end of the chunk, or to a row whose match may be among the right rows that are still to come. */
    private void matchRowsInReach() {
        AsOfDirection match = plan.match();
        Column times = chunk.column(timePosition);
        Column rightTimes = right.rows().column(plan.right().time());
        picks.clear();
        for (; row < chunk.size(); row++) {
            after = right.firstAfter(keysAndTime, row, match.isForward() != match.isStrict(), after);
            if (after == rightTimes.size() && !right.hasLast()) {
                return;
            }
            int candidate = match.isForward() ? after : after - 1;
            boolean matches = candidate >= 0
                    && candidate < rightTimes.size()
                    && right.hasKeys(candidate, keys, row)
                    && !JoinColumns.hasNullKey(chunk, keyPositions, row)
                    && plan.timeline().areWithinReach(times, row, rightTimes, candidate);
            picks.add(matches ? candidate : RowPicks.NONE);
        }
    }

    @Override
    protected void release() {
        right.release();
        super.release();
    }
}
