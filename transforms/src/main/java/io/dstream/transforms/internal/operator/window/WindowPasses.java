package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.PositionFunction;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts the calls that can be worked out together into one pass that looks back, and one for which the rows wait. */
final class WindowPasses {
    private final Schema input;
    private int[] keys;
    private final KernelPlan forward;
    private final Projection.Builder ofForward;
    private final List<Shift> near = new ArrayList<>();
    private final List<Shift> far = new ArrayList<>();
    private final List<Assignment> same = new ArrayList<>();
    private final List<Assignment> ranks = new ArrayList<>();
    private final List<Assignment> aggregates = new ArrayList<>();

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
        WindowPasses passes = new WindowPasses(chain.schema(), keys);
        calls.forEach(passes::add);
        boolean hasTotals = !(extent instanceof MovingFrame) && !passes.aggregates.isEmpty();
        boolean numbersGroups = passes.hasCostlyKeys()
                && (hasTotals || !passes.near.isEmpty() || !passes.far.isEmpty() || !passes.ranks.isEmpty());
        passes.lookBack(chain, extent, numbersGroups);
        if (hasTotals && extent == WindowFrame.Group.OTHERS) {
            OtherRowCalls.addTo(chain, passes.aggregates, passes.keys);
        }
        passes.lookAhead(chain, hasTotals && extent == WindowFrame.Group.WHOLE);
        if (!passes.same.isEmpty()) {
            chain.add(new MutateStep(passes.same).plan(chain.schema()));
        }
        if (numbersGroups) {
            IntStream others = IntStream.range(0, chain.schema().size()).filter(position -> position != passes.keys[0]);
            chain.add(Projection.keeping(chain.schema(), others.toArray()));
        }
    }

    /** Tells whether rows that wait had better be held with the numbers of their groups than with their keys. */
    private boolean hasCostlyKeys() {
        return !input.isSegmented()
                && (keys.length > 1
                        || (keys.length == 1
                                && WordColumn.hasHandles(input.field(keys[0]).type())));
    }

    private void add(Assignment call) {
        if (!(WindowCalls.functionOf(call.value()) instanceof PositionFunction function)) {
            aggregates.add(call);
            return;
        }
        function.signature().checkArity(call.value().operands().size());
        switch (function) {
            case LAG, LEAD -> addShift(call, function == PositionFunction.LEAD);
            case RANK -> ranks.add(call);
            case ROW_NUMBER -> {
                forward.give(forward.rowNumbers());
                ofForward.add(new Field(call.name(), Type.INT64));
            }
        }
    }

    private void addShift(Assignment call, boolean isLead) {
        int position = WindowCalls.columnsOf(call.value(), input)[0];
        Field result = new Field(call.name(), input.field(position).type());
        long distance = WindowCalls.distance(call.value());
        Shift shift = new Shift(result, position, distance, isLead);
        if (distance == 0) {
            same.add(new Assignment(call.name(), call.value().operands().get(0)));
        } else if (Shifts.isFar(result.type(), shift.distance)) {
            far.add(shift);
        } else if (isLead) {
            near.add(shift);
        } else {
            Shifts.add(forward, result, position, shift.distance);
            ofForward.add(result);
        }
    }

    private void lookBack(StageChain chain, WindowFrame extent, boolean numbersGroups) {
        if (extent instanceof MovingFrame frame && !aggregates.isEmpty()) {
            FrameCalls moving = new FrameCalls(forward, frame);
            aggregates.forEach(call -> ofForward.add(new Field(call.name(), moving.add(call.name(), call.value()))));
        }
        if (numbersGroups) {
            keys = new int[] {input.size() + forward.results.size()};
            forward.give(forward.groupNumbers());
            ofForward.add(new Field(ColumnNames.unused(input, "(group)"), Type.INT64));
        }
        if (!forward.results.isEmpty()) {
            chain.add(WindowOperator.stage(forward, ofForward.build()));
        }
        for (Shift shift : far) {
            if (streams(shift)) {
                chain.add(DelayOperator.stage(chain.schema(), shift.position, shift.distance, shift.result));
            }
        }
    }

    private boolean streams(Shift shift) {
        return !shift.isLead && keys.length == 0;
    }

    private void lookAhead(StageChain chain, boolean hasTotals) {
        Schema schema = chain.schema();
        List<Lookahead> functions = new ArrayList<>();
        Projection.Builder output = Projection.from(schema);
        if (!near.isEmpty()) {
            KernelPlan backward = new KernelPlan(schema, keys, true);
            long furthest = 0;
            for (Shift lead : near) {
                Shifts.add(backward, lead.result, lead.position, lead.distance);
                output.add(lead.result);
                furthest = Math.max(furthest, lead.distance);
            }
            functions.add(Shifts.near(backward, furthest));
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
            functions.add(new Ranks(schema, keys, position));
            output.add(new Field(call.name(), Type.INT64));
        }
        if (hasTotals) {
            functions.add(new GroupTotals(schema, keys, aggregates));
            aggregates.forEach(call -> output.add(new Field(
                    call.name(),
                    WindowCalls.bindAggregate(call.value(), input).accumulator().resultType())));
        }
        if (!functions.isEmpty()) {
            chain.add(Replay.stage(functions, output.build()));
        }
    }
}
