package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A stage whose columns are each an expression over the input. Only those that are wanted are computed. */
public final class ExpressionStage implements RowStage {
    private final Schema input;
    private final List<Assignment> computed = new ArrayList<>();
    private final List<BitSet> reads = new ArrayList<>();
    private final Projection output;
    private final List<Assignment> columns;

    /** Fits the expressions, or throws if names or types are wrong. */
    public ExpressionStage(Schema input, List<Assignment> columns) {
        List<Field> fields = new ArrayList<>();
        int[] origins = new int[columns.size()];
        for (Assignment column : columns) {
            if (column.value().node() instanceof Node.Name name) {
                // A column that is only passed on keeps all that its source said of it.
                origins[fields.size()] = input.position(name.name());
                Field passed = input.field(name.name());
                fields.add(passed.name().equals(column.name()) ? passed : passed.renamed(column.name()));
            } else {
                Evaluator evaluator = Evaluator.of(column, input);
                origins[fields.size()] = ~computed.size();
                fields.add(evaluator.field());
                computed.add(column);
                reads.add(evaluator.reads());
            }
        }
        this.input = input;
        this.columns = columns;
        this.output = Projection.of(input.withFields(fields), origins);
    }

    /** Returns a list, which can be changed, of assignments that pass on some columns. */
    public static List<Assignment> passing(List<String> names) {
        List<Assignment> columns = new ArrayList<>();
        names.forEach(name -> columns.add(new Assignment(name, Expr.col(name))));
        return columns;
    }

    public List<Assignment> assignments() {
        return columns;
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        output.computedAmong(wanted).stream().forEach(index -> needed.or(reads.get(index)));
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        int count = output.computedAmong(wanted).cardinality();
        return Footprint.ofBuffers(2L * count).plusBytes(MutateStage.BYTES_PER_FORMULA * count);
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        int[] indexes = output.computedAmong(wanted).stream().toArray();
        List<Evaluator> evaluators = IntStream.of(indexes)
                .mapToObj(index -> Evaluator.of(computed.get(index), input))
                .toList();
        return chunk -> {
            Column[] results = new Column[computed.size()];
            for (int at = 0; at < indexes.length; at++) {
                results[indexes[at]] = evaluators.get(at).evaluate(chunk);
            }
            return output.apply(chunk, results);
        };
    }
}
