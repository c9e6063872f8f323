package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.window.FrameBuffer;
import io.dstream.transforms.internal.function.window.FrameMoves;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.FallibleOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Aggregates over a moving or expanding frame. */
final class MovingFrameFunction implements WindowFunction {
    /** A history is held twice, beside the state of its aggregate and the results. */
    private static final int BUFFERS_PER_AGGREGATE = 12;

    private final MovingFrame frame;
    private final @Nullable Timeline timeline;
    private final int timePosition;
    private final List<Type> types;
    private final List<Planned> aggregates = new ArrayList<>();
    private final ColumnSubset reads;

    private record Planned(String name, Function<Run, FrameBuffer> history) {}

    MovingFrameFunction(Schema input, List<Assignment> calls, MovingFrame frame) {
        MovingFrame.Span span = frame.span();
        this.frame = frame;
        this.timePosition = span == null ? -1 : input.position(span.column());
        this.timeline = span == null ? null : new Timeline(input.field(timePosition), span.reach());
        WholeGroupFunction whole = new WholeGroupFunction(input, calls);
        this.types = whole.types();
        this.reads = span == null ? whole.reads() : whole.reads().with(timePosition);
        for (Assignment call : calls) {
            int[] arguments = WindowCalls.columnsOf(call.value(), input);
            List<Type> given = Arrays.stream(arguments)
                    .mapToObj(position -> input.field(position).type())
                    .toList();
            Function<Run, MovingAggregate> aggregate = movingForm(call.value(), input);
            aggregates.add(new Planned(
                    call.name(),
                    run -> new FrameBuffer(
                            WindowOperator.results(given),
                            reads.indexesOf(arguments),
                            aggregate.apply(run),
                            frame.isExpanding())));
        }
    }

    private static Function<Run, MovingAggregate> movingForm(Expr call, Schema input) {
        BoundAggregate bound = WindowCalls.bindAggregate(call, input);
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

    @Override
    public List<Type> types() {
        return types;
    }

    @Override
    public ColumnSubset reads() {
        return reads;
    }

    @Override
    public long buffers() {
        return BUFFERS_PER_AGGREGATE * (aggregates.size() + 1L);
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        return new Sliding(timeline == null ? rows : new TimeOrderOperator(rows, reads.indexOf(timePosition)), run);
    }

    private final class Sliding extends FallibleOperator {
        private final FrameMoves moves = new FrameMoves(frame, timeline);
        private final List<FrameBuffer> histories = new ArrayList<>();
        private final MemoryBudget budget;
        private final MemoryReservation allowance;

        Sliding(Dstream rows, Run run) {
            super(rows, WindowOperator.results(types));
            budget = MemoryBudget.of(run);
            allowance = budget.newReservation();
            for (Planned one : aggregates) {
                histories.add(one.history().apply(run));
            }
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            makeRoom();
            moves.plan(chunk, timeline == null ? null : chunk.column(reads.indexOf(timePosition)));
            Column[] results = new Column[histories.size()];
            int goodRows = chunk.size();
            for (int index = 0; index < results.length; index++) {
                FrameBuffer history = histories.get(index);
                int good = history.slide(chunk, moves);
                results[index] = history.aggregate().results();
                if (good < goodRows) {
                    goodRows = good;
                    failAt(
                            good,
                            aggregates.get(index).name(),
                            history.aggregate().problem());
                }
            }
            return Chunk.of(schema(), results).slice(0, goodRows);
        }

        private void makeRoom() {
            long bytes = 0;
            for (FrameBuffer history : histories) {
                // It doubles before it is trimmed again.
                bytes += 2 * history.trim();
            }
            allowance.hold(bytes);
            if (bytes > budget.step()) {
                throw budget.exceeded("One frame of window", budget.step(), "Use fewer rows or a shorter span");
            }
        }

        @Override
        protected void release() {
            allowance.release();
            super.release();
        }
    }
}
