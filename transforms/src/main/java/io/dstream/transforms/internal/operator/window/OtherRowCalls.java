package io.dstream.transforms.internal.operator.window;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Projection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Aggregates over all rows of the group but the current one. They join those of the rows before and the rows after, since taking a
 * huge value or a NaN back out of a total would spoil it.
 */
final class OtherRowCalls {
    private static final MovingFrame UP_TO_HERE = new MovingFrame(MovingFrame.UNLIMITED, null, 0, true, false);
    private static final String BEFORE = "before";
    private static final String AFTER = "after";

    private final Schema input;

    /** The aggregates that are taken on each side, by their text. */
    private final Map<String, Expr> parts = new LinkedHashMap<>();

    private OtherRowCalls(Schema input) {
        this.input = input;
    }

    /** Adds to a chain the stages that append the results of some calls. */
    static void addTo(StageChain chain, List<Assignment> calls, int[] keys) {
        Schema input = chain.schema();
        OtherRowCalls sides = new OtherRowCalls(input);
        List<Assignment> joined = calls.stream()
                .map(call -> new Assignment(call.name(), sides.joining(call.value())))
                .toList();
        KernelPlan forward = new KernelPlan(input, keys, false);
        chain.add(WindowOperator.stage(forward, sides.plan(forward, BEFORE)));
        KernelPlan backward = new KernelPlan(chain.schema(), keys, true);
        Projection both = sides.plan(backward, AFTER);
        chain.add(Replay.stage(List.of(new ReversedPass(backward)), both));
        chain.mutate(joined);
        IntStream results = IntStream.range(both.schema().size(), chain.schema().size());
        chain.keep(IntStream.concat(IntStream.range(0, input.size()), results));
    }

    private Projection plan(KernelPlan plan, String side) {
        FrameCalls frame = new FrameCalls(plan, UP_TO_HERE);
        Projection.Builder output = Projection.from(plan.input);
        parts.forEach((text, call) -> output.add(
                WindowCalls.resultOf(new Assignment(nameOf(call, side), call), frame.add(text, call), input)));
        return output.build();
    }

    private String nameOf(Expr call, String side) {
        return ColumnNames.unused(input, call + " " + side);
    }

    private Expr joining(Expr call) {
        AggregateFunction function = (AggregateFunction) FunctionRegistry.calledBy(call);
        Object[] arguments = call.operands().toArray();
        if (function == AggregateFunction.MEAN
                && WindowCalls.bindAggregate(call, input).accumulator().type().isFloat()) {
            return joining(Expr.call("sum", arguments)).divide(joining(Expr.call("count", arguments)));
        }
        parts.putIfAbsent(call.toString(), call);
        Expr before = Expr.col(nameOf(call, BEFORE));
        Expr after = Expr.col(nameOf(call, AFTER));
        Expr both = function == null ? null : function.combine(before, after);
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
}
