package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.aggregate.GroupRanges;
import io.dstream.transforms.internal.function.bind.Aggregation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Computes aggregates of some columns over all the chunks that it is given, whatever their segments. The columns of a type
 * are the groups of one aggregation, so each takes just the few words of its state.
 */
public final class StreamTotals {
    /** Stands for the column in the aggregates. */
    public static final Expr VALUE = Expr.col("x");

    private final int[] positions;
    private final OfType[] aggregations;
    private final int[] groups;
    private final GroupRanges wholeChunk = new GroupRanges();
    private boolean hasRows;

    public StreamTotals(Schema input, int[] positions, Function<Type, List<Assignment>> aggregates) {
        this.positions = positions;
        this.aggregations = new OfType[positions.length];
        this.groups = new int[positions.length];
        Map<Type, OfType> byType = new HashMap<>();
        for (int index = 0; index < positions.length; index++) {
            aggregations[index] = byType.computeIfAbsent(
                    input.field(positions[index]).type(), type -> new OfType(type, aggregates.apply(type)));
            groups[index] = aggregations[index].columns++;
        }
    }

    public void add(Chunk chunk) {
        hasRows |= chunk.size() > 0;
        for (int index = 0; index < positions.length; index++) {
            wholeChunk.clear();
            wholeChunk.add(chunk.size(), groups[index]);
            Aggregation aggregation = aggregations[index].aggregation;
            Chunk values = Chunk.of(aggregations[index].schema, chunk.column(positions[index]));
            aggregation.add(aggregation.arguments(values), wholeChunk);
        }
    }

    /** Returns one row with the aggregates of a column, which is valid until the next call. Ask for the columns in order. */
    public Chunk results(int index) {
        Aggregation aggregation = aggregations[index].aggregation;
        // With no rows there is only the first group, which stands for all.
        if (hasRows) {
            aggregation.select(groups[index], 1);
        }
        return aggregation.results(Chunk.of(Schema.of(), 1, new Column[0], null));
    }

    private static final class OfType {
        final Schema schema;
        final Aggregation aggregation;
        int columns;

        OfType(Type type, List<Assignment> aggregates) {
            schema = Schema.of(new Field(VALUE.toString(), type));
            aggregation = new Aggregation(List.of(), aggregates, schema);
        }
    }
}
