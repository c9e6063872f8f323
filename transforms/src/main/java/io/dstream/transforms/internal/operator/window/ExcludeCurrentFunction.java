package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Aggregates over all rows of the segment but the current one. They join those of the rows before and the rows after,
 * since taking a huge value or a NaN back out of a total would spoil it.
 */
final class ExcludeCurrentFunction implements WindowFunction {
    private static final MovingFrame UP_TO_HERE = new MovingFrame(MovingFrame.UNLIMITED, null, 0, true);

    private final Map<String, Assignment> partsByName = new LinkedHashMap<>();
    private final List<Assignment> joined = new ArrayList<>();
    private final MovingFrameFunction oneSide;

    /** The parts for the rows before, and then those for the rows after. */
    private final Schema bothSides;

    ExcludeCurrentFunction(Schema input, List<Assignment> calls) {
        List<Type> types = new WholeGroupFunction(input, calls).types();
        for (Assignment call : calls) {
            joined.add(new Assignment(call.name(), joining(call.value(), types.get(joined.size()))));
        }
        List<Assignment> parts = List.copyOf(partsByName.values());
        oneSide = new MovingFrameFunction(input, parts, UP_TO_HERE);
        List<Field> fields = new ArrayList<>();
        for (String side : List.of("", " after")) {
            for (int index = 0; index < parts.size(); index++) {
                fields.add(new Field(
                        parts.get(index).name() + side, oneSide.types().get(index)));
            }
        }
        bothSides = Schema.of(fields);
    }

    private Expr joining(Expr call, Type result) {
        AggregateFunction function = WindowCalls.aggregateOf(call);
        Object[] arguments = call.operands().toArray();
        if (function == AggregateFunction.MEAN && result.isFloat()) {
            return joining(Expr.call("sum", arguments), result).divide(joining(Expr.call("count", arguments), result));
        }
        Assignment part = new Assignment(call.toString(), call);
        partsByName.putIfAbsent(part.name(), part);
        Expr before = Expr.col(part.name());
        Expr after = Expr.col(part.name() + " after");
        Expr both = function.combine(before, after);
        if (both == null) {
            throw new PlanException(Diagnostic.of(
                    Messages.quote(call.toString())
                            + " cannot leave the current row out of a whole group, as count, sum,"
                            + " min, max and the mean of numbers can. Add ",
                    MovingFrame.options(),
                    "."));
        }
        return Expr.call("coalesce", both, before, after);
    }

    @Override
    public List<Type> types() {
        return joined.stream()
                .map(value -> Evaluator.of(value, bothSides).field().type())
                .toList();
    }

    @Override
    public ColumnSubset reads() {
        return oneSide.reads();
    }

    @Override
    public long buffers() {
        return WindowOperator.buffers(0, sides()) + WindowFunction.super.buffers();
    }

    private List<WindowFunction> sides() {
        WindowFunction before = reads().narrow(oneSide);
        return List.of(before, new ReversedFunction(before));
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        Dstream sides = WindowOperator.append(rows, new BitSet(), sides(), run);
        List<Evaluator> evaluators =
                joined.stream().map(value -> Evaluator.of(value, bothSides)).toList();
        return new Transform(sides, WindowOperator.results(types())) {
            private long rowsBefore;

            @Override
            protected Chunk apply(Chunk chunk) {
                Chunk both = chunk.with(
                        bothSides,
                        Arrays.copyOfRange(
                                chunk.columns(),
                                rows.schema().size(),
                                chunk.schema().size()));
                try {
                    return Chunk.of(
                            schema(),
                            evaluators.stream().map(one -> one.evaluate(both)).toArray(Column[]::new));
                } catch (RowException bad) {
                    throw bad.at(rowsBefore + bad.row());
                } finally {
                    rowsBefore += chunk.size();
                }
            }
        };
    }
}
