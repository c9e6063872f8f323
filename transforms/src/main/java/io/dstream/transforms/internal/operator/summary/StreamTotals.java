package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import io.dstream.transforms.internal.function.bind.Aggregation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Computes aggregates of some columns over all the chunks that it is given, whatever their segments. The columns are dealt into
 * a part for each thread. Those of one type in a part are the groups of one aggregation, so each takes just the few words of its
 * state.
 */
public final class StreamTotals {
    /** Stands for the column in the aggregates. */
    public static final Expr VALUE = Expr.col("x");

    private final int[] positions;
    private final OfType[] aggregations;
    private final int[] groups;
    private final List<Consumer<Chunk>> parts = new ArrayList<>();

    public StreamTotals(Schema input, int[] positions, Function<Type, List<Assignment>> aggregates, Run run) {
        this.positions = positions;
        this.aggregations = new OfType[positions.length];
        this.groups = new int[positions.length];
        int partCount = Math.min(positions.length, run.settings().threads());
        for (int part = 0; part < partCount; part++) {
            Map<Type, OfType> byType = new HashMap<>();
            for (int index = part; index < positions.length; index += partCount) {
                aggregations[index] = byType.computeIfAbsent(
                        input.field(positions[index]).type(), type -> new OfType(type, aggregates.apply(type)));
                groups[index] = aggregations[index].columns++;
            }
            int first = part;
            parts.add(chunk -> add(chunk, first, partCount));
        }
    }

    /** Returns the parts, for {@link ChunkConsumers} to feed. */
    public List<Consumer<Chunk>> parts() {
        return parts;
    }

    private void add(Chunk chunk, int first, int step) {
        for (int index = first; index < positions.length; index += step) {
            OfType own = aggregations[index];
            Chunk values = Chunk.of(own.schema, chunk.column(positions[index]));
            own.wholeChunk.ofOneGroup(chunk.size(), groups[index], own.states.size());
            own.states.add(own.aggregation.arguments(values), own.wholeChunk);
        }
    }

    /** Returns one row with the aggregates of a column, which is valid until the next call. */
    public Chunk results(int index) {
        OfType own = aggregations[index];
        own.states.reserve(own.columns);
        own.totals.clear();
        own.states.appendResults(groups[index], groups[index] + 1, own.totals);
        return own.aggregation.results(own.totals.chunk(1));
    }

    private static final class OfType {
        final Schema schema;
        final Aggregation aggregation;
        final GroupStates states;
        final TotalsBuffer totals;
        final GroupedRows wholeChunk = new GroupedRows();
        int columns;

        OfType(Type type, List<Assignment> aggregates) {
            schema = Schema.of(new Field(VALUE.toString(), type));
            aggregation = new Aggregation(List.of(), aggregates, schema);
            states = new GroupStates(
                    aggregation.calls(), aggregation.argumentSchema().size(), null);
            totals = new TotalsBuffer(aggregation.totalsSchema());
        }
    }
}
