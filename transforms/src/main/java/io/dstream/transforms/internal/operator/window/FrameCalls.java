package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCount;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.Timeline;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adds to a plan the aggregates over one moving or expanding frame, with the kernels that they share. */
final class FrameCalls {
    private final KernelPlan plan;
    private final MovingAggregate.Bounds bounds;

    /** The slots of the stamps and the sizes, if the frame needs them. */
    private final int[] shared;

    FrameCalls(KernelPlan plan, MovingFrame frame) {
        this.plan = plan;
        plan.hasSlidingFrames |= !frame.isExpanding();
        MovingFrame.Span span = frame.span();
        int own = frame.excludesCurrent() ? 1 : 0;
        if (span == null) {
            // A row's number tells how many rows its frame has had, and a frame of rows is a span of those numbers.
            Timeline reach = frame.isExpanding()
                    ? null
                    : Timeline.ofRows(
                            new Distance(BigDecimal.valueOf(frame.rows()).add(BigDecimal.valueOf(own)), false));
            long mostRows = frame.isExpanding() ? MovingFrame.UNLIMITED : frame.rows() + own;
            long leastSize = frame.fewestRows() == 0 ? 0 : Math.min(frame.fewestRows(), Long.MAX_VALUE - 1) + own;
            this.bounds = new MovingAggregate.Bounds(reach, mostRows, frame.excludesCurrent(), leastSize);
            this.shared = bounds.needsStamps() ? new int[] {plan.rowsSoFar(), plan.rowsSoFar()} : new int[0];
            return;
        }
        Timeline reach = new Timeline(plan.input.field(span.column()), span.reach());
        int times = plan.times(plan.input.position(span.column()));
        MovingAggregate.Bounds anySize = new MovingAggregate.Bounds(reach, frame.rows(), frame.excludesCurrent(), 0);
        this.bounds = new MovingAggregate.Bounds(reach, frame.rows(), frame.excludesCurrent(), frame.fewestRows());
        int sizes = frame.fewestRows() == 0
                ? times
                : plan.add(
                        new Field("rows", Type.INT64),
                        run -> new MovingCount().over(anySize),
                        times,
                        times,
                        times,
                        times);
        this.shared = new int[] {times, sizes};
    }

    /** Makes a call whose arguments are columns the plan's next result, under a name for messages, and returns its type. */
    Type add(String name, Expr call) {
        BoundAggregate bound = WindowCalls.bindAggregate(call, plan.input);
        Function<Run, MovingAggregate> form = movingForm(call, bound);
        int[] columns = WindowCalls.columnsOf(call, plan.input);
        int x = columns.length == 0 ? plan.rowNumbers() : plan.column(columns[0]);
        int y = columns.length > 1 ? plan.column(columns[1]) : x;
        IntStream own = IntStream.concat(
                IntStream.of(x, y), IntStream.of(columns).skip(2).map(plan::column));
        int[] arguments = IntStream.concat(own, IntStream.of(shared)).toArray();
        Type type = bound.accumulator().resultType();
        plan.addStateWords(
                call.node() instanceof Node.UserCall user ? user.function().slots() : 0);
        plan.give(plan.add(new Field(name, type), run -> form.apply(run).over(bounds), arguments));
        return type;
    }

    private static Function<Run, MovingAggregate> movingForm(Expr call, BoundAggregate bound) {
        Type argument = bound.arguments().get(0).type();
        Function<Run, MovingAggregate> form = bound.accumulator().movingForm(argument);
        if (form == null) {
            boolean picksNested =
                    argument.isNested() && argument.equals(bound.accumulator().type());
            throw new PlanException(Messages.quote(call.toString())
                    + (picksNested
                            ? " of lists or records needs the whole group."
                            : " works over a whole group, but not in a moving or expanding window."));
        }
        return form;
    }
}
