package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.eval.Evaluator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A stage whose columns are each an expression over the input. Only those that are wanted are computed. */
public final class Derived implements RowStage {
    private final Schema input;
    private final List<Assignment> columns;
    private final List<Evaluator> planned;
    private final Schema schema;

    /** Fits the expressions, or throws if names or types are wrong. */
    public Derived(Schema input, List<Assignment> columns) {
        this.input = input;
        this.columns = List.copyOf(columns);
        this.planned =
                columns.stream().map(column -> Evaluator.of(column, input)).toList();
        this.schema = input.withFields(
                IntStream.range(0, columns.size()).mapToObj(this::field).toList());
    }

    /** A column that is only passed on keeps all that its source said of it. */
    private Field field(int position) {
        Field computed = planned.get(position).field();
        return columns.get(position).value().node() instanceof Node.Name name
                ? input.field(name.name()).renamed(computed.name())
                : computed;
    }

    /** Returns a list, which can be changed, of assignments that pass on some columns. */
    public static List<Assignment> passing(List<String> names) {
        List<Assignment> columns = new ArrayList<>();
        names.forEach(name -> columns.add(new Assignment(name, Expr.col(name))));
        return columns;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = new BitSet();
        wanted.stream().forEach(position -> needed.or(planned.get(position).reads()));
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        int[] positions = wanted.stream().toArray();
        List<Evaluator> evaluators = wanted.stream()
                .mapToObj(position -> Evaluator.of(columns.get(position), input))
                .toList();
        return chunk -> {
            Column[] results = new Column[schema.size()];
            for (int index = 0; index < positions.length; index++) {
                results[positions[index]] = evaluators.get(index).evaluate(chunk);
            }
            return chunk.with(schema, results);
        };
    }
}
