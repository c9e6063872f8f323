package io.dstream.transforms.internal.function.bind;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.Accumulator;
import io.dstream.transforms.internal.function.aggregate.AggregateCall;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ColumnExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.function.user.UserFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Expressions over aggregates, fitted to a schema. For one thread.
 *
 * <p>They are computed in three parts: the {@link #arguments} of each row, the totals of each group, which {@link GroupStates}
 * work out from those, and the {@link #results} of the totals. Only the first and the last can fail for a row.
 */
public final class Aggregation {
    /** The input column that numbers the rows for the failures of users' aggregates and for a filter on {@code last}, which only results of no rows can do without. */
    public static final Field ROW_NUMBER = new Field("(input row)", Type.INT64);

    private final UserFailure.Earliest failures;

    private final Schema input;
    private final int keyCount;
    private final RowBinder rows;
    private final List<Output> arguments = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final List<Integer> marked = new ArrayList<>();
    private final List<Field> totals = new ArrayList<>();
    private final List<Output> results = new ArrayList<>();
    private final Schema argumentSchema;
    private final Schema totalsSchema;
    private final Schema schema;

    /** Fits the assignments, or throws if names or types are wrong. The keys lead the result, from a group's first row. */
    public Aggregation(List<Assignment> keys, List<Assignment> assignments, Schema input) {
        this(keys, assignments, input, new UserFailure.Earliest());
    }

    /** Does the same for one of several that share the work of a step, and so its failures. */
    public Aggregation(
            List<Assignment> keys, List<Assignment> assignments, Schema input, UserFailure.Earliest failures) {
        this.failures = failures;
        this.input = input;
        this.keyCount = keys.size();
        Expr rowNumber = hasRowNumbers(input) ? Expr.col(ROW_NUMBER.name()) : Expr.lit(0);
        List<Expr> values = new ArrayList<>();
        for (Assignment key : keys) {
            values.add(key.value());
        }
        for (Assignment assignment : assignments) {
            values.add(AggregateFilters.lower(assignment.value(), rowNumber));
        }
        this.rows = new RowBinder(input, values);
        GroupBinder groups = new GroupBinder();
        for (Assignment key : keys) {
            addResult(key.name(), groups.addKey(key));
        }
        for (int index = 0; index < assignments.size(); index++) {
            addResult(assignments.get(index).name(), groups.bind(values.get(keyCount + index)));
        }
        this.totalsSchema = Schema.of(totals);
        this.argumentSchema = input.withFields(fields(arguments));
        this.schema = Schema.of(fields(results));
    }

    /** Tells whether some columns include the {@link #ROW_NUMBER}. */
    public static boolean hasRowNumbers(Schema columns) {
        int position = columns.findExact(ROW_NUMBER.name());
        return position >= 0 && columns.field(position).type().equals(ROW_NUMBER.type());
    }

    private void addResult(String name, Operand value) {
        results.add(new Output(value.field(name), value.bound(), "result column " + Messages.quote(name), name));
    }

    /** Returns the columns of the {@link #results}. */
    public Schema schema() {
        return schema;
    }

    /** Returns the columns of the {@link #arguments}, which are in the segments of the input. */
    public Schema argumentSchema() {
        return argumentSchema;
    }

    /** Returns the columns of the totals. */
    public Schema totalsSchema() {
        return totalsSchema;
    }

    /** Returns the number of keys. They lead the arguments, the calls and the totals. */
    public int keyCount() {
        return keyCount;
    }

    /** Returns the aggregates, among them one that keeps the first value of each key. */
    public List<AggregateCall> calls() {
        return List.copyOf(calls);
    }

    /** Returns the arguments whose {@linkplain Accumulator#takesMarks marks} must follow the last argument, in this order. */
    public List<Integer> markedArguments() {
        return List.copyOf(marked);
    }

    /** Returns the positions of the input columns that are read. */
    public BitSet reads() {
        return rows.reads();
    }

    /** Tells whether {@link #arguments} could fail for some row. */
    public boolean argumentsCanFail() {
        return arguments.stream().anyMatch(argument -> argument.bound.canFail());
    }

    /** Computes what the aggregates take in, on the terms of {@code Evaluator.evaluate}. */
    public Chunk arguments(Chunk chunk) {
        rows.repeatedCalls().forgetResults();
        return chunk.with(argumentSchema, evaluate(arguments, chunk));
    }

    /** Computes the results from a chunk that starts with the totals, on the same terms. */
    public Chunk results(Chunk groups) {
        return groups.with(schema, evaluate(results, groups));
    }

    /** Returns the results of groups with the given keys and no rows. */
    public Chunk resultsOfNoRows(Column[] keyValues) {
        int count = keyValues[0].size();
        GroupStates states = new GroupStates(calls.subList(keyCount, calls.size()), arguments.size(), null);
        TotalsBuffer empty = new TotalsBuffer(totalsSchema);
        for (int key = 0; key < keyCount; key++) {
            empty.column(key).append(keyValues[key], 0, count);
        }
        states.reserve(count);
        states.appendResults(0, count, empty);
        return results(empty.chunk(count));
    }

    private static List<Field> fields(List<Output> outputs) {
        return outputs.stream().map(output -> output.field).toList();
    }

    private static Column[] evaluate(List<Output> outputs, Chunk chunk) {
        Column[] columns = new Column[outputs.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = outputs.get(index).evaluate(chunk);
        }
        return columns;
    }

    /** An argument or a result. A failure names its subject, and its column if users know that. */
    private static final class Output {
        final Field field;
        final BoundExpr bound;
        private final String subject;
        private final @Nullable String column;

        /** Made when it is needed: a plan evaluates nothing, and a lane either the arguments or the results. */
        private @Nullable EvalScope scope;

        Output(Field field, BoundExpr value, String subject, @Nullable String column) {
            this.field = field;
            this.bound = CaseExpr.spread(value);
            this.subject = subject;
            this.column = column;
        }

        Column evaluate(Chunk chunk) {
            if (bound instanceof ColumnExpr plain) {
                return chunk.column(plain.position());
            }
            if (scope == null) {
                scope = new EvalScope(subject, column);
            }
            return scope.evaluate(bound, chunk);
        }
    }

    /** Binds expressions over a whole group, setting up an accumulator for each distinct aggregate in them. */
    private final class GroupBinder extends Binder {
        private final Map<Object, Operand> known = new HashMap<>();

        /** The positions of the arguments that aggregates {@linkplain Accumulator#sharesValues share}. */
        private final Map<Object, Integer> shared = new HashMap<>();

        private final List<Field> keyFields = new ArrayList<>();
        private final List<Operand> keyValues = new ArrayList<>();

        Operand addKey(Assignment key) {
            Operand value = rows.bind(key.value());
            BoundExpr first = start(
                    AggregateFunction.FIRST.bind(List.of(value)),
                    arguments.size(),
                    "key " + Messages.quote(key.name()));
            keyFields.add(new Field(key.name(), value.type()));
            keyValues.add(value.with(first));
            return value.with(first);
        }

        @Override
        Operand column(Expr expr, String name) {
            int key = Schema.of(keyFields)
                    .find(input.find(name) < 0 ? name : input.field(name).name());
            if (key < 0
                    || (input.find(name) >= 0
                            && !isKeyItself(key, input.field(name).name()))) {
                String column = input.field(name).name();
                throw new PlanException(Diagnostic.of(
                                "The column " + Messages.quote(column) + " has a value in each row, where"
                                        + " aggregate needs one for many. Put it in an aggregate, such as first(x) or sum(x).")
                        .inColumn(column));
            }
            return new Operand(
                    expr, keyValues.get(key).bound(), keyValues.get(key).source());
        }

        /** A key that differs from a column only by letter case is not that column. */
        private boolean isKeyItself(int key, String column) {
            return keyFields.get(key).name().equals(column);
        }

        @Override
        Operand aggregate(Expr call) {
            return known.computeIfAbsent(UserCalls.keyOf(call), key -> {
                List<Operand> operands = rows.bindOperands(call);
                BoundAggregate aggregate = bindAggregate(call, operands, failures);
                boolean followsArgument = FunctionRegistry.calledBy(call) instanceof AggregateFunction function
                        && function.followsArgument();
                int firstArgument = aggregate.accumulator().sharesValues()
                        ? shared.computeIfAbsent(UserCalls.keyOf(call.operands().get(0)), first -> arguments.size())
                        : arguments.size();
                return Operand.derived(
                        call,
                        start(aggregate, firstArgument, "aggregate " + Messages.quote(call.toString())),
                        followsArgument ? operands.subList(0, 1) : List.of());
            });
        }

        private BoundExpr start(BoundAggregate aggregate, int firstArgument, String subject) {
            Accumulator accumulator = aggregate.accumulator();
            int total = totals.size();
            List<BoundExpr> taken = new ArrayList<>(aggregate.arguments());
            if (accumulator.takesRowNumbers()) {
                taken.add(
                        hasRowNumbers(input)
                                ? rows.bind(Expr.col(ROW_NUMBER.name())).bound()
                                : ConstantExpr.of(0L));
            }
            calls.add(new AggregateCall(accumulator, firstArgument, taken.size(), marked.size(), total));
            if (accumulator.takesMarks()) {
                marked.add(arguments.size());
            }
            boolean isShared = firstArgument < arguments.size();
            for (BoundExpr argument : isShared ? List.<BoundExpr>of() : taken) {
                Field field = new Field("argument " + arguments.size(), argument.type());
                arguments.add(new Output(field, argument, subject, null));
            }
            totals.add(new Field("total " + total, accumulator.type()));
            if (!accumulator.canOverflow()) {
                return accumulator.resultOf(new ColumnExpr(total, accumulator.type()));
            }
            totals.add(new Field("excess " + total, Type.INT64));
            return new CheckedTotal(total, accumulator);
        }
    }

    /** A total that fails where its excess is not 0, unless a guard keeps that row out. */
    private record CheckedTotal(int position, Accumulator accumulator) implements BoundExpr {
        @Override
        public Type type() {
            return accumulator.type();
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            Column values = scope.column(position);
            LongColumn excess = (LongColumn) scope.column(position + 1);
            KernelCall call = new KernelCall(scope, ColumnBuffer.of(Type.INT64));
            for (int row = 0; row < excess.size(); row++) {
                if (excess.raw(row) != 0 && call.matters(row)) {
                    throw call.failure(row, accumulator.describeOverflow(values, row, excess.raw(row)));
                }
            }
            return ValueVector.of(values);
        }
    }
}
