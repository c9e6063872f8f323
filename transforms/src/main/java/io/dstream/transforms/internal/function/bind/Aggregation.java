package io.dstream.transforms.internal.function.bind;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.aggregate.Accumulator;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.aggregate.FirstAccumulator;
import io.dstream.transforms.internal.function.aggregate.GroupRanges;
import io.dstream.transforms.internal.function.aggregate.SortingAccumulator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Expressions over aggregates, fitted to a schema, with the state of some groups of rows. For one thread.
 *
 * <p>For each chunk, {@link #add} its {@link #arguments} to the groups that the caller has put its rows in. When all groups
 * are complete, {@link #select} some at a time and take their {@link #results}, and then {@link #clear} them.
 */
public final class Aggregation {
    private final Schema input;
    private final List<Assignment> keys;
    private final RowBinder rows;
    private final List<Output> arguments = new ArrayList<>();
    private final List<Accumulator> accumulators = new ArrayList<>();

    /** Where the arguments of each accumulator start. The keys have the first ones. */
    private final List<Integer> firstArguments = new ArrayList<>();

    private final List<Output> results = new ArrayList<>();
    private final Schema argumentSchema;
    private final Schema schema;
    private int firstSelected;

    /** Fits the assignments, or throws if names or types are wrong. The keys lead the result, from a group's first row. */
    public Aggregation(List<Assignment> keys, List<Assignment> assignments, Schema input) {
        this.input = input;
        this.keys = List.copyOf(keys);
        this.rows = new RowBinder(input);
        GroupBinder groups = new GroupBinder();
        for (Assignment key : keys) {
            addResult(key.name(), groups.addKey(key));
        }
        for (Assignment assignment : assignments) {
            addResult(assignment.name(), groups.bind(assignment.value()));
        }
        firstArguments.add(arguments.size());
        this.argumentSchema = input.withFields(fields(arguments));
        this.schema = Schema.of(fields(results));
    }

    private void addResult(String name, Operand value) {
        EvalScope scope = new EvalScope("result column " + Messages.quote(name), name);
        results.add(new Output(value.field(name), CaseExpr.spread(value.bound()), scope));
    }

    /** Returns the columns of the {@link #results}. */
    public Schema schema() {
        return schema;
    }

    /** Returns the columns of the {@link #arguments}, which are in the segments of the input. */
    public Schema argumentSchema() {
        return argumentSchema;
    }

    /** Returns where the keys are among the arguments, after skipping some. */
    public int[] keyPositions(int skipped) {
        return IntStream.range(skipped, keys.size()).toArray();
    }

    /** Returns the positions of the input columns that are read. */
    public BitSet reads() {
        return rows.reads();
    }

    /** Gives it a run, which the aggregates that may spill need. It must then be cleared at the end. */
    public void open(Run run) {
        accumulators.forEach(accumulator -> accumulator.open(run));
    }

    /** Tells whether an aggregate may spill. If none does, {@link #add} may run on a worker, beside {@link #arguments}. */
    public boolean maySpill() {
        return accumulators.stream().anyMatch(SortingAccumulator.class::isInstance);
    }

    /** Computes what the aggregates take in, on the terms of {@code Evaluator.evaluate}. It changes no group. */
    public Chunk arguments(Chunk chunk) {
        return chunk.with(argumentSchema, evaluate(arguments, chunk));
    }

    /** Adds all rows of a chunk of the {@link #arguments} to their groups. */
    public void add(Chunk values, GroupRanges ranges) {
        for (int index = 0; index < accumulators.size() && values.size() > 0; index++) {
            Column[] own = new Column[firstArguments.get(index + 1) - firstArguments.get(index)];
            for (int argument = 0; argument < own.length; argument++) {
                own[argument] = values.column(firstArguments.get(index) + argument);
            }
            accumulators.get(index).reserve(ranges.groupCount());
            accumulators.get(index).fetch(ranges);
            accumulators.get(index).add(own, ranges);
        }
    }

    /** Returns the memory that the groups take, with room to grow, apart from what spills by itself. */
    public long bytes() {
        long bytes = 0;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.bytes();
        }
        return bytes;
    }

    /** Moves on to at most so many groups, which must follow the last ones, and returns how many. */
    public int select(int first, int most) {
        int count = most;
        for (Accumulator accumulator : accumulators) {
            count = accumulator.fit(first, count);
        }
        for (Accumulator accumulator : accumulators) {
            accumulator.advance(first, count);
        }
        firstSelected = first;
        return count;
    }

    /** Returns the results of as many selected groups as a chunk has rows, on the terms of {@code Evaluator.evaluate}. */
    public Chunk results(Chunk groups) {
        return groups.with(schema, evaluate(results, groups));
    }

    /** Returns the results of groups with the given keys and no rows, in place of all others. */
    public Chunk resultsOfNoRows(Column[] keyValues) {
        int count = keyValues[0].size();
        GroupRanges ranges = new GroupRanges();
        ranges.setRows(IntStream.range(0, count).toArray(), count, count);
        clear();
        for (int index = 0; index < accumulators.size(); index++) {
            accumulators.get(index).reserve(count);
            if (index < keyValues.length) {
                accumulators.get(index).add(new Column[] {keyValues[index]}, ranges);
            }
            accumulators.get(index).advance(0, count);
        }
        firstSelected = 0;
        return results(Chunk.of(Schema.of(), count, new Column[0], null));
    }

    /** Forgets all groups, and frees their files. */
    public void clear() {
        for (Accumulator accumulator : accumulators) {
            accumulator.clear();
        }
    }

    private static List<Field> fields(List<Output> outputs) {
        return outputs.stream().map(Output::field).toList();
    }

    private static Column[] evaluate(List<Output> outputs, Chunk chunk) {
        Column[] columns = new Column[outputs.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = outputs.get(index).evaluate(chunk);
        }
        return columns;
    }

    private record Output(Field field, BoundExpr bound, EvalScope scope) {
        Column evaluate(Chunk chunk) {
            scope.begin(chunk);
            return bound.evaluate(scope).column();
        }
    }

    /** Binds expressions over a whole group, setting up an accumulator for each distinct aggregate in them. */
    private final class GroupBinder extends Binder {
        /** By their text, because hashing records is slow to start. */
        private final Map<String, Operand> known = new HashMap<>();

        private final List<Field> keyFields = new ArrayList<>();
        private final List<Operand> keyValues = new ArrayList<>();

        Operand addKey(Assignment key) {
            Operand value = rows.bind(key.value());
            BoundExpr first = start(
                    new BoundAggregate(value.bound(), new FirstAccumulator(value.type())),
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
        Operand aggregate(Expr call, AggregateFunction function) {
            return known.computeIfAbsent(call.toString(), text -> {
                List<Operand> operands = rows.bindOperands(call);
                BoundAggregate aggregate = function.bind(operands);
                return Operand.derived(call, start(aggregate, "aggregate " + Messages.quote(text)), operands);
            });
        }

        private BoundExpr start(BoundAggregate aggregate, String subject) {
            firstArguments.add(arguments.size());
            for (BoundExpr argument : aggregate.arguments()) {
                Field field = new Field("argument " + arguments.size(), argument.type());
                arguments.add(new Output(field, CaseExpr.spread(argument), new EvalScope(subject, null)));
            }
            accumulators.add(aggregate.accumulator());
            return resultOf(aggregate.accumulator());
        }
    }

    private BoundExpr resultOf(Accumulator accumulator) {
        return new BoundExpr() {
            @Override
            public Type type() {
                return accumulator.type();
            }

            @Override
            public ValueVector evaluate(EvalScope scope) {
                ColumnBuffer buffer = scope.take(type());
                accumulator.finish(new KernelCall(scope, buffer), firstSelected);
                return ValueVector.in(buffer);
            }
        };
    }
}
