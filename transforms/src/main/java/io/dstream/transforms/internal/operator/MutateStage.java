package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.expr.Substitution;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import io.dstream.transforms.internal.function.bind.RepeatedCalls;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The stage of {@link MutateStep}. Each expression is fitted to just the columns that it names, so time and memory grow with the
 * width of the table plus the number of expressions, and not with their product.
 */
public final class MutateStage implements RowStage {
    /** An expression, its arguments and its evaluator. */
    static final long BYTES_PER_FORMULA = 1000;

    private final List<Formula> formulas;
    private final Projection output;
    private final Unread unread;

    /** What becomes of a computed column that nothing reads. One that can fail is always computed. */
    private enum Unread {
        COMPUTED,
        ONLY_ARGUMENTS_READ,
        SKIPPED
    }

    private MutateStage(List<Formula> formulas, Projection output) {
        this(formulas, output, Unread.COMPUTED);
    }

    private MutateStage(List<Formula> formulas, Projection output, Unread unread) {
        this.formulas = formulas;
        this.output = output;
        this.unread = unread;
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
            Evaluator evaluator = Evaluator.of(assignment, arguments);
            Field result = evaluator.field();
            int[] sources =
                    named.stream().mapToInt(position -> origins[position]).toArray();
            origins[columns.put(result)] = ~formulas.size();
            formulas.add(new Formula(assignment, result.type(), arguments, sources, evaluator.canFail()));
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

    /** Returns such a stage, or a {@link Projection}, as one of these. */
    public static MutateStage of(Stage stage) {
        return stage instanceof Projection projection ? new MutateStage(List.of(), projection) : (MutateStage) stage;
    }

    /** Gives each assignment in turn, with the names of the columns that it reads. */
    public void forEachAssignment(BiConsumer<Assignment, List<String>> action) {
        formulas.forEach(formula -> action.accept(formula.assignment, formula.arguments.names()));
    }

    /** Returns one stage that does what this and the next do in turn. */
    public MutateStage followedBy(MutateStage next) {
        List<Formula> all = new ArrayList<>(formulas);
        for (Formula formula : next.formulas) {
            all.add(new Formula(
                    formula.assignment, formula.type, formula.arguments, traceBack(formula.sources), formula.canFail));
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

    /** Returns where each column comes from. */
    public Projection output() {
        return output;
    }

    /** Returns an output column as an expression over the input, or null unless it is computed from input columns alone. */
    public @Nullable Expr definitionOf(int position, Schema input) {
        Formula formula = formulas.get(~output.origin(position));
        for (int source : formula.sources) {
            if (source < 0) {
                return null;
            }
        }
        Expr value = formula.assignment.value();
        return formula.sources.length == 0 || ExprSearch.hasLambda(value)
                ? null
                : Substitution.apply(
                        value,
                        part -> part.node() instanceof Node.Name name
                                ? Expr.col(input.names().get(formula.sources[formula.arguments.position(name.name())]))
                                : part);
    }

    public boolean canFail() {
        for (Formula formula : formulas) {
            if (formula.canFail) {
                return true;
            }
        }
        return false;
    }

    /** Returns a stage that leaves out the columns that nothing reads and that cannot fail, and perhaps their arguments too. */
    public MutateStage skippingUnread(boolean stillReadsArguments) {
        return new MutateStage(formulas, output, stillReadsArguments ? Unread.ONLY_ARGUMENTS_READ : Unread.SKIPPED);
    }

    /** Returns the indexes of the formulas that must be computed for some columns. */
    private BitSet computedFor(BitSet wanted) {
        BitSet computed = output.computedAmong(wanted);
        for (int index = formulas.size() - 1; index >= 0; index--) {
            if (computed.get(index) || formulas.get(index).canFail || unread == Unread.COMPUTED) {
                computed.set(index);
                for (int source : formulas.get(index).sources) {
                    if (source < 0) {
                        computed.set(~source);
                    }
                }
            }
        }
        return computed;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        BitSet computed = computedFor(wanted);
        for (int index = 0; index < formulas.size(); index++) {
            for (int source : formulas.get(index).sources) {
                if (source >= 0 && (computed.get(index) || unread != Unread.SKIPPED)) {
                    needed.set(source);
                }
            }
        }
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        return Footprint.ofBuffers(formulas.stream().mapToLong(Formula::buffers).sum()
                        + repeatedCalls().count())
                .plusBytes(BYTES_PER_FORMULA * formulas.size());
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        BitSet computed = computedFor(wanted);
        RepeatedCalls repeatedCalls = repeatedCalls();
        BoundExpr[] values = new BoundExpr[formulas.size()];
        EvalScope[] scopes = new EvalScope[formulas.size()];
        for (int index = computed.nextSetBit(0); index >= 0; index = computed.nextSetBit(index + 1)) {
            values[index] = formulas.get(index).bind(repeatedCalls);
            scopes[index] = EvalScope.ofColumn(formulas.get(index).assignment.name());
        }
        return chunk -> {
            repeatedCalls.forgetResults();
            Column[] results = new Column[formulas.size()];
            for (int index = computed.nextSetBit(0); index >= 0; index = computed.nextSetBit(index + 1)) {
                results[index] = scopes[index].evaluate(
                        values[index], formulas.get(index).argumentsFrom(chunk, results));
            }
            return output.apply(chunk, results);
        };
    }

    private RepeatedCalls repeatedCalls() {
        return RepeatedCalls.in(
                formulas.stream().map(formula -> formula.assignment.value()).toList());
    }

    /** An assignment, its type, the columns that it names, and their origins as {@link Projection} counts them. */
    @SuppressWarnings("ArrayRecordComponent") // Formulas are never compared.
    private record Formula(Assignment assignment, Type type, Schema arguments, int[] sources, boolean canFail) {
        BoundExpr bind(RepeatedCalls ofStep) {
            RowBinder binder =
                    new RowBinder(arguments, List.of(assignment.value()), ofStep, position -> sources[position]);
            return CaseExpr.spread(binder.bind(assignment.value()).bound());
        }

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
            boolean concatenates =
                    expr.node() instanceof Node.Chain chain && chain.operators().get(0) == Operator.CONCAT;
            BuiltInFunction function = concatenates ? ScalarFunction.CONCAT : FunctionRegistry.calledBy(expr);
            return function instanceof ScalarFunction scalar
                    ? scalar.resultWords(expr.operands(), parts)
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
