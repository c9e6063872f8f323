package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the results of some functions beside their rows, which wait for as long as a function reads ahead. */
public final class WindowOperator extends Transform {
    /** In place of the position of row numbers, where rows are in their original order. */
    private static final int IN_ORDER = -1;

    /** Beside its buffers, a function has streams, schemas and queues in proportion to them. */
    private static final int BYTES_PER_FUNCTION_BUFFER = 120;

    private final Dstream input;
    private final List<WindowFunction> functions;
    private final Projection output;
    private final Request followed;
    private final int rowNumbers;

    private final List<WindowResults> answers = new ArrayList<>();
    private @Nullable StreamFork fork;
    private long answered;

    /** Takes the input columns that are to come out, and the position of the numbers by which to name a bad row. */
    private WindowOperator(
            Dstream input, List<WindowFunction> functions, Projection output, Request followed, int rowNumbers) {
        super(input, output.schema());
        this.input = input;
        this.functions = functions;
        this.output = output;
        this.followed = followed;
        this.rowNumbers = rowNumbers;
    }

    /**
     * Returns the stage that applies functions within each segment, divided further by some keys.
     *
     * @param output says where their results go
     */
    public static ScanStage stage(int[] keys, List<WindowFunction> functions, Projection output) {
        List<WindowFunction> all = keys.length == 0 ? functions : List.of(new PartitionedFunction(keys, functions));
        int[] reads = ColumnSubset.readBy(all).positions();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), reads),
                wanted -> Footprint.ofBuffers(buffers(output.needs(wanted).cardinality(), all))
                        .plusBytes(BYTES_PER_FUNCTION_BUFFER * buffers(0, all)),
                (rows, request) -> new WindowOperator(
                        rows, all, output, new Request(request.run(), output.needs(request.columns())), IN_ORDER));
    }

    /** Returns the buffers of one in which so many columns wait for some functions. */
    static long buffers(int columns, List<WindowFunction> functions) {
        return RowQueue.buffers(columns)
                + functions.stream()
                        .mapToLong(function -> RowQueue.buffers(function.reads().size()) + function.buffers())
                        .sum();
    }

    /** Returns some columns of a stream, followed by the results of a function. */
    public static Dstream append(Dstream rows, BitSet columns, List<WindowFunction> functions, Run run) {
        Projection output = appending(rows.schema(), typesOf(functions));
        return new WindowOperator(rows, functions, output, new Request(run, columns), IN_ORDER);
    }

    /** Returns the buffers that {@link #restoring} fills, with the sort that comes before it. */
    static long buffersToRestore(List<WindowFunction> functions) {
        return SortOperator.buffers(ColumnSubset.readBy(functions).size())
                + buffers(2, functions)
                + SortOperator.buffers(typesOf(functions).size());
    }

    /** Applies functions to rows that have been numbered and reordered, and sorts their results back. */
    static Dstream restoring(Dstream rows, RowNumbering numbering, List<WindowFunction> functions, Run run) {
        List<Type> types = typesOf(functions);
        Request numbers = new Request(run, numbering.withNumbers(new BitSet()));
        Dstream appended =
                new WindowOperator(rows, functions, appending(rows.schema(), types), numbers, numbering.row());
        BitSet results = new BitSet();
        results.set(numbering.row(), numbering.row() + types.size());
        return numbering.restore(appended, new Request(run, results));
    }

    static List<Type> typesOf(List<WindowFunction> functions) {
        return functions.stream().flatMap(function -> function.types().stream()).toList();
    }

    /** Returns all columns of a schema, followed by some results under names of no account. */
    public static Projection appending(Schema schema, List<Type> types) {
        Projection.Builder output = Projection.from(schema);
        for (int index = 0; index < types.size(); index++) {
            output.add(new Field(ColumnNames.unused(schema, "(result " + index + ")"), types.get(index)));
        }
        return output.build();
    }

    /** Returns the schema of a stream of nothing but results. */
    public static Schema results(List<Type> types) {
        return appending(Schema.of(), types).schema();
    }

    @Override
    protected @Nullable Chunk produce() {
        StreamFork rows = fork != null ? fork : start();
        int most = MemoryBudget.of(followed.run()).chunkRows(Integer.MAX_VALUE);
        for (WindowResults one : answers) {
            most = Math.min(most, available(one, rows));
        }
        if (most == 0) {
            forget();
            return null;
        }
        Chunk chunk = rows.follow(most);
        Column[] results = new Column[schema().size()];
        int filled = 0;
        for (WindowResults one : answers) {
            filled = one.take(chunk.size(), results, filled);
        }
        answered += chunk.size();
        return output.apply(chunk, results);
    }

    private StreamFork start() {
        StreamFork rows = new StreamFork(input, followed.columns(), followed.run());
        fork = rows;
        for (WindowFunction function : functions) {
            answers.add(new WindowResults(function, rows.branch(function.reads()), followed.run()));
        }
        return rows;
    }

    private int available(WindowResults one, StreamFork rows) {
        try {
            return one.available();
        } catch (RowException bad) {
            // A result that stands for many rows is blamed on the first.
            throw rows.passedOn(bad) ? bad : bad.at(numberOf(one.repeats() ? answered : bad.row(), rows));
        }
    }

    /** Returns the original number of a row that has been read but not answered. */
    private long numberOf(long row, StreamFork rows) {
        if (rowNumbers == IN_ORDER) {
            return row;
        }
        for (long before = row - answered; before > 0; ) {
            before -= rows.follow((int) Math.min(before, Integer.MAX_VALUE)).size();
        }
        return ((LongColumn) rows.follow(1).column(rowNumbers)).raw(0);
    }

    @Override
    protected void forget() {
        answers.forEach(WindowResults::close);
        answers.clear();
        answered = 0;
        if (fork != null) {
            fork.close();
            fork = null;
        }
    }

    @Override
    protected void release() {
        try (input) {
            forget();
        }
    }
}
