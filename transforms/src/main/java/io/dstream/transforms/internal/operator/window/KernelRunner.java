package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The buffers in which one lane runs a plan on a chunk. The rows are first put in an order of their own, in which those that go to
 * the same states lie together. So a turn runs over plain arrays, and the gathering and scattering are done outside it.
 */
final class KernelRunner implements Lookahead.Lookup {
    /** For each place in that order, the row of the chunk. */
    int[] order = {};

    /** For each place, the number of its group among the states that it goes to. */
    int[] groups = {};

    private final KernelPlan plan;
    private final Run run;
    private final WordColumn[] slots;
    private final List<Call> calls = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private int size;

    // For the groups that lie wholly in the chunk.
    private @Nullable LocalGroups localGroups;
    private @Nullable KernelStates localStates;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Call(WordColumn[] arguments, WordColumn result, WindowBatch.Problems problems) {}

    private record Problem(
            int row,
            String column,
            Supplier<String> text,
            @Nullable Throwable cause) {}

    KernelRunner(KernelPlan plan, Run run) {
        this.plan = plan;
        this.run = run;
        this.slots = new WordColumn[plan.slots.size()];
        for (int index = 0; index < slots.length; index++) {
            KernelPlan.Slot slot = plan.slots.get(index);
            slots[index] = new WordColumn(slot.field().type());
            if (slot.kernel() != null) {
                WordColumn[] arguments = new WordColumn[slot.arguments().length];
                for (int argument = 0; argument < arguments.length; argument++) {
                    arguments[argument] = slots[slot.arguments()[argument]];
                }
                calls.add(new Call(
                        arguments,
                        slots[index],
                        (place, text, cause) -> problems.add(
                                new Problem(order[place], slot.field().name(), text, cause))));
            }
        }
    }

    /** Starts on a chunk of so many rows, all of which must then be ordered, and then {@linkplain #load loaded}. */
    void start(int rows) {
        size = rows;
        problems.clear();
        if (order.length < rows) {
            order = new int[rows + rows / 4];
            groups = new int[order.length];
        }
    }

    /** Orders a range of rows partition by partition, given their keys. */
    void orderByPartition(HashedKeys keys, int from) {
        int[] rows = keys.rows();
        for (int index = 0, count = keys.size(); index < count; index++) {
            order[from + index] = from + rows[index];
        }
    }

    /** Orders a range of rows that are all of group 0. */
    void orderAsOneGroup(int from, int to) {
        for (int row = from; row < to; row++) {
            order[row] = row;
        }
        Arrays.fill(groups, from, to, 0);
    }

    /** Orders a range of rows whose groups have no others, and gives those groups states in this lane. */
    KernelStates orderWholeGroups(Chunk chunk, int from, int to, boolean isReversed) {
        if (localGroups == null || localStates == null) {
            localGroups = new LocalGroups(plan.input, plan.keys, run);
            localStates = new KernelStates(plan, 0, 1, run);
        }
        int[] numbers = localGroups.of(chunk.slice(from, to));
        for (int index = from; index < to; index++) {
            order[index] = isReversed ? to - 1 - (index - from) : index;
            groups[index] = numbers[order[index] - from];
        }
        localStates.clear();
        localStates.reserve(localGroups.count());
        return localStates;
    }

    /** Gives a range of places their groups, from numbers by row of the keys that start at some row. */
    void takeGroups(int[] numbers, int firstRow, int from, int to) {
        for (int index = from; index < to; index++) {
            groups[index] = numbers[order[index] - firstRow];
        }
    }

    void load(Chunk chunk) {
        for (int index = 0; index < slots.length; index++) {
            KernelPlan.Slot slot = plan.slots.get(index);
            if (slot.kernel() == null) {
                slots[index].load(chunk.column(slot.position()), order);
            } else {
                slots[index].reset(size);
            }
        }
    }

    /** Works out the results of a range of places. */
    void run(KernelStates states, int from, int to) {
        for (int index = 0; index < calls.size(); index++) {
            Call call = calls.get(index);
            states.kernels
                    .get(index)
                    .run(new WindowBatch(groups, from, to, call.problems), call.arguments, call.result);
        }
    }

    /** Returns the results of all rows. It may be called once for each chunk. */
    Column[] results() {
        Column[] columns = new Column[plan.results.size()];
        for (int index = 0; index < columns.length; index++) {
            int slot = plan.results.get(index);
            int earlier = plan.results.indexOf(slot);
            columns[index] = earlier < index ? columns[earlier] : slots[slot].toColumn(order, size);
        }
        return columns;
    }

    /** Reports the rows of the chunk that have no proper result, each under the number that a function gives it. */
    void reportTo(RowFailures bad, LongUnaryOperator numberOfRow) {
        for (Problem problem : problems) {
            bad.report(
                    numberOfRow.applyAsLong(problem.row),
                    () -> RowException.inColumn(0, problem.column, problem.text.get())
                            .causedBy(problem.cause));
        }
    }

    /** Returns the failure of the first such row, if there is one. */
    @Nullable
    RowException firstFailure() {
        if (problems.isEmpty()) {
            return null;
        }
        RowFailures.First first = new RowFailures.First();
        reportTo(first, row -> row);
        return first.among(0, size);
    }

    /** Works out a chunk that has all rows that its results depend on. */
    @Override
    public Lookahead.Answer find(Chunk rows, long first) {
        return findAfter(rows, 0);
    }

    /** Does the same, but so many first rows serve only the later ones, and cannot fail. */
    Lookahead.Answer findAfter(Chunk rows, int overlap) {
        start(rows.size());
        KernelStates states = orderWholeGroups(rows, 0, rows.size(), plan.isReversed);
        load(rows);
        run(states, 0, rows.size());
        problems.removeIf(problem -> problem.row < overlap);
        return new Lookahead.WholeAnswer(List.of(results()), firstFailure());
    }
}
