package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Type;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Appends to each row some columns of its neighbour in another stream, where both are sorted by keys of the same types. It holds one
 * chunk of each, so it serves where a table to look rows up in would not fit.
 */
public final class SortedLookup extends Transform {
    /** What a chunk takes of its neighbours, since many rows may take one long value. */
    private static final int MOST_BYTES_TAKEN = 1 << 20;

    private final Dstream right;
    private final Neighbour neighbour;
    private final int[] taken;
    private final Projection output;
    private final KeyEncoder leftKeys;
    private final KeyEncoder rightKeys;
    private final KeyEncoder leftShared;
    private final KeyEncoder rightShared;
    private final ChunkBuffer window;
    private final RowPicks picks = new RowPicks();
    private final ColumnBuffer[] buffers;

    private Chunk left;
    private int row;

    /** The latest chunk of the right stream, led by the last row of the one before, since that may still be taken. */
    private Chunk rights;

    private int after;
    private boolean hasLast;
    private boolean awaitsRight;

    /**
     * Which right row a left row takes.
     *
     * @param sharedKeys how many of the first keys must be equal
     * @param isForward whether it is the first at or after its keys, rather than the last at or before
     * @param isStrict whether one with the very same keys is passed over
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Neighbour(
            int[] leftKeys, int[] rightKeys, int sharedKeys, boolean isForward, boolean isStrict, Check check) {
        KeyEncoder shared(int[] keys) {
            return KeyEncoder.of(Arrays.copyOf(keys, sharedKeys));
        }
    }

    /** Has the last word on a match. */
    public interface Check {
        /** Tells whether a row takes its neighbour. */
        boolean accepts(Chunk left, int row, Chunk right, int neighbour);

        /** Hears of a row that takes none. */
        default void miss(Chunk left, int row) {}
    }

    /** Takes two streams, which it closes and cannot reset, and the positions of the right columns that are appended. */
    public static Dstream of(Dstream left, Dstream right, Neighbour neighbour, int[] taken) {
        List<Type> types = IntStream.of(taken)
                .mapToObj(position -> right.schema().field(position).type())
                .toList();
        return new SortedLookup(left, right, neighbour, taken, types, HeldPasses.appending(left.schema(), types));
    }

    private SortedLookup(
            Dstream left, Dstream right, Neighbour neighbour, int[] taken, List<Type> types, Projection output) {
        super(left, output.schema());
        this.right = right;
        this.neighbour = neighbour;
        this.taken = taken;
        this.output = output;
        this.leftKeys = KeyEncoder.of(neighbour.leftKeys);
        this.rightKeys = KeyEncoder.of(neighbour.rightKeys);
        this.leftShared = neighbour.shared(neighbour.leftKeys);
        this.rightShared = neighbour.shared(neighbour.rightKeys);
        this.window = new ChunkBuffer(right.schema());
        this.buffers = types.stream().map(ColumnBuffer::of).toArray(ColumnBuffer[]::new);
        this.left = Chunk.empty(left.schema());
        this.rights = Chunk.empty(right.schema());
    }

    @Override
    protected @Nullable Chunk produce() {
        if (awaitsRight) {
            advanceRight();
        } else if (row == left.size()) {
            Chunk next = nextInput();
            if (next == null) {
                return null;
            }
            left = next;
            row = 0;
            leftKeys.encode(left);
            leftShared.encode(left);
        }
        int first = row;
        matchRowsInReach();
        Column[] results = new Column[buffers.length];
        Arrays.setAll(results, index -> picks.from(rights.column(taken[index]), buffers[index]));
        return output.apply(left.slice(first, row), results);
    }

    private void advanceRight() {
        hasLast = !right.next();
        if (!hasLast) {
            Chunk last =
                    rights.slice(Math.max(rights.size() - 1, 0), rights.size()).copy();
            window.clear();
            if (last.size() > 0) {
                window.append(last, 0, 1);
            }
            window.append(right.chunk(), 0, right.chunk().size());
            rights = window.chunk();
            rightKeys.encode(rights);
            rightShared.encode(rights);
            after = last.size();
        }
    }

    /** Goes on to the end of the chunk or of its room, or to a row whose neighbour may be among the right rows that are still to come. */
    private void matchRowsInReach() {
        int least = neighbour.isForward != neighbour.isStrict ? 0 : 1;
        picks.clear();
        awaitsRight = false;
        for (long bytes = 0; row < left.size() && bytes < MOST_BYTES_TAKEN; row++) {
            while (after < rights.size() && rightKeys.compare(after, leftKeys, row) < least) {
                after++;
            }
            if (after == rights.size() && !hasLast) {
                awaitsRight = true;
                return;
            }
            int candidate = neighbour.isForward ? after : after - 1;
            boolean matches = candidate >= 0
                    && candidate < rights.size()
                    && rightShared.compare(candidate, leftShared, row) == 0
                    && neighbour.check.accepts(left, row, rights, candidate);
            if (!matches) {
                neighbour.check.miss(left, row);
            }
            picks.add(matches ? candidate : RowPicks.NONE);
            for (int index = 0; matches && index < taken.length; index++) {
                bytes += rights.column(taken[index]).byteSize(candidate, candidate + 1);
            }
        }
    }

    @Override
    protected void release() {
        try (right) {
            super.release();
        }
    }
}
