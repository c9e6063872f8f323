package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The stage of {@link MutateStep}. Each expression is fitted to just the columns that it names, so time and memory grow with the
 * width of the table plus the number of expressions, and not with their product.
 *
 * <p>It computes even the columns that nothing reads, so that a bad value fails with or without pushdown.
 */
public final class MutateStage implements RowStage {
    /** An expression, its arguments and its evaluator. */
    static final long BYTES_PER_FORMULA = 1000;

    private final List<Formula> formulas;
    private final Projection output;

    private MutateStage(List<Formula> formulas, Projection output) {
        this.formulas = formulas;
        this.output = output;
    }

    /** Fits assignments, each of which sees those before it, or throws if names or types are wrong. */
    static MutateStage of(Schema input, List<Assignment> assignments) {
        Schema.Builder columns = input.toBuilder();
        int[] origins = IntStream.range(0, input.size() + assignments.size()).toArray();
        List<Formula> formulas = new ArrayList<>();
        for (Assignment assignment : assignments) {
            Set<Integer> named = new TreeSet<>();
            findNames(assignment.value(), Set.of(), columns, named);
            // Where a name is unknown, the error must know all columns, to suggest one.
            Schema arguments = named.contains(-1)
                    ? columns.build()
                    : Schema.of(named.stream().map(columns::field).toList());
            Field result = Evaluator.of(assignment, arguments).field();
            int[] sources =
                    named.stream().mapToInt(position -> origins[position]).toArray();
            origins[columns.put(result)] = ~formulas.size();
            formulas.add(new Formula(assignment, result.type(), arguments, sources));
        }
        Schema schema = columns.build();
        return new MutateStage(formulas, Projection.of(schema, Arrays.copyOf(origins, schema.size())));
    }

    private static void findNames(Expr expr, Set<String> parameters, Schema.Builder columns, Set<Integer> positions) {
        if (expr.node() instanceof Node.Name name && !parameters.contains(name.name())) {
            positions.add(columns.find(name.name()));
        }
        Set<String> inside = Assignments.parametersInside(expr, parameters);
        expr.operands().forEach(operand -> findNames(operand, inside, columns, positions));
    }

    /** Returns one stage that does what two do in turn, if both only compute and arrange columns. */
    public static Optional<RowStage> merge(Stage first, Stage second) {
        return from(first).flatMap(one -> from(second).map(one::followedBy));
    }

    private static Optional<MutateStage> from(Stage stage) {
        if (stage instanceof Projection projection) {
            return Optional.of(new MutateStage(List.of(), projection));
        }
        return stage instanceof MutateStage computed ? Optional.of(computed) : Optional.empty();
    }

    private MutateStage followedBy(MutateStage next) {
        List<Formula> all = new ArrayList<>(formulas);
        for (Formula formula : next.formulas) {
            all.add(new Formula(formula.assignment, formula.type, formula.arguments, traceBack(formula.sources)));
        }
        int[] origins = new int[next.schema().size()];
        Arrays.setAll(origins, next.output::origin);
        return new MutateStage(all, Projection.of(next.schema(), traceBack(origins)));
    }

    /** Returns the origins of a following stage in terms of the input and the formulas of both. */
    private int[] traceBack(int[] later) {
        int[] origins = new int[later.length];
        Arrays.setAll(
                origins, index -> later[index] < 0 ? later[index] - formulas.size() : output.origin(later[index]));
        return origins;
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        for (Formula formula : formulas) {
            Arrays.stream(formula.sources).filter(origin -> origin >= 0).forEach(needed::set);
        }
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        return Footprint.ofBuffers(formulas.stream().mapToLong(Formula::buffers).sum())
                .plusBytes(BYTES_PER_FORMULA * formulas.size());
    }

    @Override
    public long longBuffers() {
        return formulas.stream()
                .filter(Formula::isLong)
                .mapToLong(formula -> Formula.levels(formula.assignment.value()))
                .sum();
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        List<Evaluator> evaluators = formulas.stream()
                .map(formula -> Evaluator.of(formula.assignment, formula.arguments))
                .toList();
        return chunk -> {
            Column[] results = new Column[formulas.size()];
            for (int index = 0; index < results.length; index++) {
                results[index] =
                        evaluators.get(index).evaluate(formulas.get(index).argumentsFrom(chunk, results));
            }
            return output.apply(chunk, results);
        };
    }

    /** An assignment, its type, the columns that it names, and their origins as {@link Projection} counts them. */
    @SuppressWarnings("ArrayRecordComponent") // Formulas are never compared.
    private record Formula(Assignment assignment, Type type, Schema arguments, int[] sources) {
        /** The parts of an expression share buffers, so that it has about one for each level. */
        long buffers() {
            return levels(assignment.value()) + (isLong() ? columnsOfText(assignment.value()) - 1 : 0);
        }

        /** Returns as how many columns a text counts, since it may be far longer than any that it is made of. */
        private static long columnsOfText(Expr expr) {
            if (expr.node() instanceof Node.Literal literal && literal.value() instanceof String text) {
                return text.length() / Long.BYTES + 1L;
            }
            LongStream parts = expr.operands().stream().mapToLong(Formula::columnsOfText);
            return expr.node() instanceof Node.Call call && call.function().equals("concat")
                    ? parts.sum()
                    : parts.max().orElse(1);
        }

        private static int levels(Expr expr) {
            return 1 + expr.operands().stream().mapToInt(Formula::levels).max().orElse(0);
        }

        boolean isLong() {
            return type.isHeldAsBytes() || type.isNested();
        }

        Chunk argumentsFrom(Chunk input, Column[] results) {
            Column[] columns = new Column[sources.length];
            for (int index = 0; index < columns.length; index++) {
                columns[index] = sources[index] < 0 ? results[~sources[index]] : input.column(sources[index]);
            }
            return Chunk.of(arguments, input.size(), columns, null);
        }
    }
}
