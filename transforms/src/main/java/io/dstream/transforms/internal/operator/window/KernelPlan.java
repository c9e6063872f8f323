package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.GroupNumberKernel;
import io.dstream.transforms.internal.function.window.RowNumberKernel;
import io.dstream.transforms.internal.function.window.TimeKernel;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The kernels of one pass over a table, in the order in which they run. Each takes some columns of the table or results of earlier
 * kernels, and all of those are known by their slots. It is not changed once its stage is made.
 */
public final class KernelPlan {
    private static final int NO_SLOT = -1;

    /** The words, the nulls and the column of a slot. */
    private static final int BUFFERS_PER_SLOT = 2;

    /** What the states take of a morsel whose rows are all in different groups. */
    private static final int BUFFERS_PER_KERNEL = 4;

    /** A group with one row has its own state, and room for a few in its queues. */
    private static final int QUEUED_STATES = 4;

    final Schema input;
    final int[] keys;
    final boolean isReversed;
    final List<Slot> slots = new ArrayList<>();

    /** The slots that come out. */
    final List<Integer> results = new ArrayList<>();

    boolean hasSlidingFrames;

    private final Map<Integer, Integer> slotsOfColumns = new HashMap<>();
    private final Map<Integer, Integer> slotsOfTimes = new HashMap<>();
    private int rowNumbers = NO_SLOT;
    private int rowsSoFar = NO_SLOT;
    private long stateWords;

    /**
     * A column at some position, or else a kernel with the slots of its arguments.
     *
     * @param field its type, and its name in messages
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Slot(Field field, int position, @Nullable Factory kernel, int[] arguments) {}

    /** Makes a kernel for one of so many partitions. */
    interface Factory {
        WindowKernel create(int partition, int partitions, Run run);
    }

    /** Starts a pass over the groups into which some keys divide each segment, which may take their rows from last to first. */
    public KernelPlan(Schema input, int[] keys, boolean isReversed) {
        this.input = input;
        this.keys = keys;
        this.isReversed = isReversed;
    }

    /** Returns the slot of a column. */
    public int column(int position) {
        return slotsOfColumns.computeIfAbsent(
                position, unused -> add(new Slot(input.field(position), position, null, new int[0])));
    }

    /** Returns the slot of the number of each row in its group. */
    public int rowNumbers() {
        if (rowNumbers == NO_SLOT) {
            rowNumbers = add(new Field("row", Type.INT64), run -> new RowNumberKernel(isReversed));
        }
        return rowNumbers;
    }

    /** Returns the slot that counts the rows of each group in the order in which this pass takes them. */
    public int rowsSoFar() {
        if (rowsSoFar == NO_SLOT) {
            rowsSoFar =
                    isReversed ? add(new Field("row", Type.INT64), run -> new RowNumberKernel(false)) : rowNumbers();
        }
        return rowsSoFar;
    }

    /** Tells whether rows that wait had better be held with the numbers of their groups than with their keys. */
    public boolean hasCostlyKeys() {
        return !input.isSegmented()
                && (keys.length > 1
                        || (keys.length == 1
                                && WordColumn.hasHandles(input.field(keys[0]).type())));
    }

    /** Adds to an output, after all earlier results, a column that tells each group from the others, and returns it as keys. */
    public int[] giveGroupNumbers(Projection.Builder output) {
        Field numbers = new Field(ColumnNames.unused(input, "(group)"), Type.INT64);
        Factory kernel = (partition, partitions, run) -> new GroupNumberKernel(partition, partitions);
        give(add(new Slot(numbers, -1, kernel, new int[0])));
        output.add(numbers);
        return new int[] {input.size() + results.size() - 1};
    }

    /** Returns the slot of the ordinals of a column of times, which going forward are checked to be in order. */
    public int times(int position) {
        int column = column(position);
        Field field = new Field(input.field(position).name(), Type.INT64);
        return slotsOfTimes.computeIfAbsent(position, unused -> add(field, run -> new TimeKernel(isReversed), column));
    }

    /** Adds a kernel, and returns the slot of its results. */
    public int add(Field field, Function<Run, WindowKernel> kernel, int... arguments) {
        return add(new Slot(field, -1, (partition, partitions, run) -> kernel.apply(run), arguments));
    }

    private int add(Slot slot) {
        slots.add(slot);
        return slots.size() - 1;
    }

    /** Counts the words of a state that is larger than the usual few. */
    public void addStateWords(int words) {
        stateWords += words;
    }

    /** Makes the results of a kernel the next column that comes out. */
    public void give(int slot) {
        results.add(slot);
    }

    List<Type> types() {
        return results.stream().map(slot -> slots.get(slot).field.type()).toList();
    }

    BitSet reads() {
        BitSet reads = ColumnNames.setOf(keys);
        slotsOfColumns.keySet().forEach(reads::set);
        return reads;
    }

    /** Returns about how many buffers a lane fills for each chunk, each as large as a column. */
    long buffers() {
        return BUFFERS_PER_SLOT * (slots.size() + keys.length + 1L)
                + BUFFERS_PER_KERNEL * (slots.size() - slotsOfColumns.size() + QUEUED_STATES * stateWords);
    }

    /** Returns the buffers of the two sorts that it falls back on. */
    long buffersToSort() {
        return SortOperator.buffers(reads().cardinality()) + SortOperator.buffers(results.size());
    }
}
