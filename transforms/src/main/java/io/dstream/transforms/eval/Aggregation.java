package io.dstream.transforms.eval;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Expressions over aggregates, fitted to a schema, with the state of some groups of rows. For one thread.
 *
 * <p>For each chunk, {@link #add} its {@link #arguments} to the groups that the caller has put its rows in. Take the
 * {@link #results} of groups that are complete, and make room with {@link #keepOnly}.
 */
public final class Aggregation {
    private final Schema input;
    private final List<String> keys;
    private final RowBinder rows;
    private final List<Evaluator> arguments = new ArrayList<>();
    private final List<Accumulator> accumulators = new ArrayList<>();
    private final List<Evaluator> results = new ArrayList<>();
    private final Schema argumentSchema;
    private final Schema schema;

    /** Fits the assignments, or throws if names or types are wrong. The keys lead the result, from a group's first row. */
    public Aggregation(List<String> keys, List<Assignment> assignments, Schema input) {
        this.input = input;
        this.keys = List.copyOf(keys);
        this.rows = new RowBinder(input);
        List<Assignment> outputs = new ArrayList<>();
        keys.forEach(key -> outputs.add(new Assignment(key, Expr.col(key))));
        outputs.addAll(assignments);
        Binder groups = new GroupBinder();
        for (Assignment output : outputs) {
            Operand value = groups.bind(output.value());
            String subject = "result column " + Messages.quote(output.name());
            results.add(new Evaluator(Evaluator.fieldOf(output.name(), value), value.term(), subject));
        }
        this.argumentSchema = input.withFields(fields(arguments));
        this.schema = Schema.of(fields(results));
    }

    /** Returns the columns of the {@link #results}. */
    public Schema schema() {
        return schema;
    }

    /** Returns the columns of the {@link #arguments}, which are in the segments of the input. */
    public Schema argumentSchema() {
        return argumentSchema;
    }

    /** Returns the positions of the input columns that are read. */
    public BitSet reads() {
        return rows.reads();
    }

    /** Computes what the aggregates take in, on the terms of {@link Evaluator#evaluate}. It changes no group. */
    public Chunk arguments(Chunk chunk) {
        return chunk.with(argumentSchema, evaluate(arguments, chunk));
    }

    /** Adds runs of rows of the {@link #arguments} to their groups. */
    public void add(Chunk values, Runs runs) {
        for (int index = 0; index < accumulators.size(); index++) {
            accumulators.get(index).reserve(runs.groupCount());
            accumulators.get(index).add(values.column(index), runs);
        }
    }

    /** Returns the results of as many groups, from 0, as a chunk has rows, on the terms of {@link Evaluator#evaluate}. */
    public Chunk results(Chunk groups) {
        return groups.with(schema, evaluate(results, groups));
    }

    /** Forgets all groups but one, which becomes group 0. */
    public void keepOnly(int group) {
        for (Accumulator accumulator : accumulators) {
            accumulator.keepOnly(group);
        }
    }

    /** Forgets all groups. */
    public void clear() {
        accumulators.forEach(Accumulator::clear);
    }

    private static List<Field> fields(List<Evaluator> evaluators) {
        return evaluators.stream().map(Evaluator::field).toList();
    }

    private static Column[] evaluate(List<Evaluator> evaluators, Chunk chunk) {
        Column[] columns = new Column[evaluators.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = evaluators.get(index).evaluate(chunk);
        }
        return columns;
    }

    /** Binds expressions over a whole group, setting up an accumulator for each distinct aggregate in them. */
    private final class GroupBinder extends Binder {
        /** By their text, because hashing records is slow to start. */
        private final Map<String, Operand> known = new HashMap<>();

        @Override
        Operand column(Expr expr, String name) {
            String exact = input.field(name).name();
            if (!keys.contains(exact)) {
                throw new PlanException("The column " + Messages.quote(exact) + " has a value in each row, where"
                        + " aggregate needs one for many. Put it in an aggregate, such as first(x) or sum(x).");
            }
            Operand first = bind(Expr.call("first", Expr.col(exact)));
            return new Operand(expr, first.term(), first.source());
        }

        @Override
        Operand aggregate(Expr call, Signature<Measure> function) {
            return known.computeIfAbsent(call.toString(), unknown -> start(call, function));
        }

        private Operand start(Expr call, Signature<Measure> function) {
            List<Operand> operands = rows.bindOperands(call);
            Measure measure = function.bind(new Arguments(function.name(), operands));
            Field field =
                    new Field("argument " + arguments.size(), measure.argument().type());
            arguments.add(new Evaluator(field, measure.argument(), "aggregate " + Messages.quote(call.toString())));
            accumulators.add(measure.accumulator());
            return Operand.derived(call, new Result(measure.accumulator()), operands);
        }
    }

    private record Result(Accumulator accumulator) implements Term {
        @Override
        public Type type() {
            return accumulator.type();
        }

        @Override
        public Values evaluate(Scope scope) {
            ColumnBuffer buffer = scope.take(type());
            accumulator.finish(new Batch(scope, buffer));
            return Values.in(buffer);
        }
    }
}
