package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import io.dstream.transforms.internal.function.bind.Aggregation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Computes expressions over aggregates for groups that lie within one chunk. For one thread. */
public final class ChunkAggregation {
    private static final Field GROUP = new Field("group", Type.INT64);

    private final Aggregation aggregation;
    private final Schema marked;
    private final GroupStates states;
    private final GroupedRows grouped = new GroupedRows();
    private final TotalsBuffer totals;
    private final KeySet seen;
    private final LongColumnBuffer groups = new LongColumnBuffer(Type.INT64);
    private final List<Marker> markers = new ArrayList<>();

    public ChunkAggregation(List<Assignment> assignments, Schema input, Run run) {
        this.aggregation = new Aggregation(List.of(), assignments, Schema.of(input.fields()));
        this.states = new GroupStates(
                aggregation.calls(), aggregation.argumentSchema().size(), new GroupMemory(run, 1));
        this.totals = new TotalsBuffer(aggregation.totalsSchema());
        this.seen = new KeySet(run, 1);
        for (int argument : aggregation.markedArguments()) {
            markers.add(new Marker(argument));
        }
        this.marked = MarkDistinctOperator.withMarks(aggregation.argumentSchema(), markers.size());
    }

    /** Returns the columns of the {@link #results}. */
    public Schema schema() {
        return aggregation.schema();
    }

    /** Replaces the groups by so many, which are numbered from 0 as they first appear. A failure counts the rows. */
    public void add(Chunk rows, int[] groupOfRow, int groupCount) {
        Chunk arguments = aggregation.arguments(rows);
        Column[] columns = Arrays.copyOf(arguments.columns(), marked.size());
        for (int index = 0; index < markers.size(); index++) {
            columns[arguments.schema().size() + index] = markers.get(index).mark(arguments, groupOfRow);
        }
        states.clear();
        states.add(arguments.with(marked, columns), grouped.ofAll(rows.size(), groupOfRow, 0, groupCount));
        states.complete();
    }

    /** Marks the first row of each group with each value of an argument. */
    private final class Marker {
        private final int argument;
        private final Schema schema;
        private final KeySet.Batch pairs;
        private final LongColumnBuffer marks = new LongColumnBuffer(Type.INT64);

        Marker(int argument) {
            this.argument = argument;
            this.schema = Schema.of(GROUP, aggregation.argumentSchema().field(argument));
            this.pairs = new KeySet.Batch(schema);
        }

        Column mark(Chunk arguments, int[] groupOfRow) {
            long[] numbers = groups.resize(arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                numbers[row] = groupOfRow[row];
            }
            pairs.prepare(Chunk.of(schema, groups.column(), arguments.column(argument)), 1);
            seen.clear();
            seen.add(pairs, 0, arguments.size(), marks.resize(arguments.size()));
            return marks.column();
        }
    }

    /** Returns a row for each of the first so many groups, valid until the next call. A failure counts the groups. */
    public Chunk results(int count) {
        totals.clear();
        states.appendResults(0, count, totals);
        return aggregation.results(totals.chunk(count));
    }
}
