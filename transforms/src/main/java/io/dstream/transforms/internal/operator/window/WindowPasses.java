package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.window.EwmMeanKernel;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.PositionFunction;
import io.dstream.transforms.internal.function.window.SessionKernel;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts the calls that can be worked out together into one pass that looks back, and one for which the rows wait. */
final class WindowPasses {
    private final Schema input;
    private int[] keys;
    private final KernelPlan forward;
    private final Projection.Builder ofForward;
    private final List<Shift> near = new ArrayList<>();
    private final List<Shift> lags = new ArrayList<>();
    private final List<Shift> far = new ArrayList<>();

    /** What is computed from each row in the end. */
    private final List<Assignment> ofRows = new ArrayList<>();

    private final List<Assignment> ranks = new ArrayList<>();
    private final List<Assignment> aggregates = new ArrayList<>();

    /** The aggregates over whole groups, whatever the frame. */
    private final List<Assignment> totals = new ArrayList<>();

    private record Shift(Field result, int position, long distance, boolean isLead) {}

    private WindowPasses(Schema input, int[] keys) {
        this.input = input;
        this.keys = keys;
        this.forward = new KernelPlan(input, keys, false);
        this.ofForward = Projection.from(input);
    }

    /**
     * Adds to a chain the stages that append the results of some calls, in any order.
     *
     * @param calls calls whose {@link WindowCalls#rowArguments} are columns, each with the name for its result
     * @param extent what aggregates cover
     */
    static void addTo(StageChain chain, List<Assignment> calls, int[] keys, WindowFrame extent) {
        Schema input = chain.schema();
        WindowPasses passes = new WindowPasses(input, keys);
        calls.forEach(passes::add);
        if (extent == WindowFrame.Group.WHOLE) {
            passes.totals.addAll(passes.aggregates);
            passes.aggregates.clear();
        }
        MovingFrame moving = extent instanceof MovingFrame frame && frame.rowsAhead() == 0 ? frame : null;
        boolean hasOwnPasses = moving == null && !passes.aggregates.isEmpty();
        boolean numbersGroups = passes.forward.hasCostlyKeys()
                && (hasOwnPasses
                        || !passes.totals.isEmpty()
                        || !passes.near.isEmpty()
                        || !passes.far.isEmpty()
                        || !passes.ranks.isEmpty());
        passes.lookBack(chain, moving, numbersGroups);
        if (hasOwnPasses && extent instanceof MovingFrame centered) {
            CenteredCalls.addTo(chain, passes.aggregates, passes.keys, centered);
        } else if (hasOwnPasses) {
            OtherRowCalls.addTo(chain, passes.aggregates, passes.keys);
        }
        passes.lookAhead(chain);
        chain.mutate(passes.ofRows);
        Schema all = chain.schema();
        if (all.size() > input.size() + calls.size()) {
            IntStream results = calls.stream().mapToInt(call -> all.findExact(call.name()));
            chain.keep(IntStream.concat(IntStream.range(0, input.size()), results));
        }
    }

    private void add(Assignment call) {
        if (!(FunctionRegistry.calledBy(call.value()) instanceof PositionFunction function)) {
            aggregates.add(call);
            return;
        }

        switch (function) {
            case LAG, LEAD -> addShift(call, function == PositionFunction.LEAD);
            case RANK, DENSE_RANK -> ranks.add(call);
            case ROW_NUMBER -> give(new Field(call.name(), Type.INT64), forward.rowNumbers());
            case NTILE -> addNtile(call);
            case EWM_MEAN -> addEwmMean(call);
            case SESSION -> addSession(call);
        }
    }

    private void give(Field result, int slot) {
        forward.give(slot);
        ofForward.add(result);
    }

    private void addNtile(Assignment call) {
        long parts = WindowCalls.parts(call.value(), input);
        String size = ColumnNames.unused(input, call.name() + " size");
        give(new Field(call.name(), Type.INT64), forward.rowNumbers());
        totals.add(new Assignment(size, Expr.call("count")));
        Expr earlier = Expr.col(call.name()).minus(1);
        Expr rowsOfSmall = Expr.col(size).floorDivide(parts);
        Expr largeParts = Expr.col(size).modulo(parts);
        Expr amongLarge = earlier.floorDivide(rowsOfSmall.plus(1));
        Expr part = Expr.when(amongLarge.lt(largeParts), amongLarge)
                .otherwise(earlier.minus(largeParts).floorDivide(rowsOfSmall));
        ofRows.add(new Assignment(call.name(), part.plus(1)));
    }

    private void addEwmMean(Assignment call) {
        double alpha = WindowCalls.alpha(call.value(), input);
        Field result = new Field(call.name(), Type.FLOAT64);
        int x = forward.column(WindowCalls.columnsOf(call.value(), input)[0]);
        give(result, forward.add(result, run -> new EwmMeanKernel(alpha), x));
    }

    private void addSession(Assignment call) {
        int position = WindowCalls.columnsOf(call.value(), input)[0];
        Timeline gap = new Timeline(input.field(position), WindowCalls.gap(call.value(), input));
        Field result = new Field(call.name(), Type.INT64);
        give(result, forward.add(result, run -> new SessionKernel(gap), forward.times(position)));
    }

    private void addShift(Assignment call, boolean isLead) {
        int position = WindowCalls.columnsOf(call.value(), input)[0];
        Field source = input.field(position);
        Field result = Inference.stemsFromUntyped(source)
                ? Inference.of(source).field(call.name(), source.type())
                : Inference.computed(call.name(), source.type(), List.of(source));
        long distance = WindowCalls.distance(call.value());
        Shift shift = new Shift(result, position, distance, isLead);
        if (distance == 0) {
            ofRows.add(new Assignment(call.name(), call.value().operands().get(0)));
        } else if (Shifts.isFar(result.type(), shift.distance)) {
            far.add(shift);
        } else if (isLead) {
            near.add(shift);
        } else {
            lags.add(shift);
        }
    }

    private void lookBack(StageChain chain, @Nullable MovingFrame frame, boolean numbersGroups) {
        boolean lagsOverlap = keys.length == 0
                && OverlapOperator.suits(
                        furthest(lags), lags.size(), lags.stream().map(Shift::result));
        boolean framesOverlap = frame != null && mayOverlap(frame);
        if (!lagsOverlap) {
            addShifts(forward, lags, ofForward);
        }
        if (frame != null && !framesOverlap) {
            addAggregates(forward, frame, ofForward);
        }
        if (numbersGroups) {
            keys = forward.giveGroupNumbers(ofForward);
        }
        if (!forward.results.isEmpty()) {
            chain.add(WindowOperator.stage(forward, ofForward.build()));
        }
        if (lagsOverlap) {
            addOverlapping(chain, furthest(lags), (plan, output) -> addShifts(plan, lags, output));
        }
        if (frame != null && framesOverlap) {
            addOverlapping(chain, frame.rows(), (plan, output) -> addAggregates(plan, frame, output));
        }
        for (Shift shift : far) {
            if (streams(shift)) {
                chain.add(DelayOperator.stage(chain.schema(), shift.position, shift.distance, shift.result));
            }
        }
    }

    private void addOverlapping(StageChain chain, long rows, BiConsumer<KernelPlan, Projection.Builder> addCalls) {
        KernelPlan plan = new KernelPlan(chain.schema(), keys, false);
        Projection.Builder output = Projection.from(chain.schema());
        addCalls.accept(plan, output);
        if (!plan.results.isEmpty()) {
            chain.add(OverlapOperator.stage(plan, (int) rows, output.build()));
        }
    }

    private static void addShifts(KernelPlan plan, List<Shift> shifts, Projection.Builder output) {
        for (Shift shift : shifts) {
            Shifts.add(plan, shift.result, shift.position, shift.distance);
            output.add(shift.result);
        }
    }

    private static long furthest(List<Shift> shifts) {
        long furthest = 0;
        for (Shift shift : shifts) {
            furthest = Math.max(furthest, shift.distance);
        }
        return furthest;
    }

    private void addAggregates(KernelPlan plan, MovingFrame frame, Projection.Builder output) {
        if (!aggregates.isEmpty()) {
            FrameCalls moving = new FrameCalls(plan, frame);
            aggregates.forEach(
                    call -> output.add(WindowCalls.resultOf(call, moving.add(call.name(), call.value()), input)));
        }
    }

    /** In other frames than the last few rows, and in a user's state, older rows leave traces. */
    private boolean mayOverlap(MovingFrame frame) {
        return keys.length == 0
                && frame.span() == null
                && !frame.excludesCurrent()
                && aggregates.stream().allMatch(call -> FunctionRegistry.calledBy(call.value()) != null)
                && OverlapOperator.suits(
                        frame.rows(),
                        aggregates.size(),
                        aggregates.stream()
                                .flatMapToInt(call -> IntStream.of(WindowCalls.columnsOf(call.value(), input)))
                                .mapToObj(input::field));
    }

    private boolean streams(Shift shift) {
        return !shift.isLead && keys.length == 0;
    }

    private void lookAhead(StageChain chain) {
        Schema schema = chain.schema();
        List<Lookahead> functions = new ArrayList<>();
        Projection.Builder output = Projection.from(schema);
        if (!near.isEmpty()) {
            KernelPlan backward = new KernelPlan(schema, keys, true);
            addShifts(backward, near, output);
            functions.add(Shifts.near(backward, furthest(near)));
        }
        for (Shift shift : far) {
            if (!streams(shift)) {
                functions.add(Shifts.far(schema, keys, shift.position, shift.distance, shift.isLead));
                output.add(shift.result);
            }
        }
        for (Assignment call : ranks) {
            int position = WindowCalls.columnsOf(call.value(), input)[0];
            Inference.of(input.field(position)).orderCaveat().onOrder();
            functions.add(new Ranks(
                    schema, keys, position, FunctionRegistry.calledBy(call.value()) == PositionFunction.DENSE_RANK));
            output.add(new Field(call.name(), Type.INT64));
        }
        if (!totals.isEmpty()) {
            functions.add(new GroupTotals(schema, keys, totals));
            totals.forEach(call -> output.add(WindowCalls.resultOf(
                    call,
                    WindowCalls.bindAggregate(call.value(), input).accumulator().resultType(),
                    input)));
        }
        if (!functions.isEmpty()) {
            chain.add(Replay.stage(functions, output.build()));
        }
    }
}
