package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Aggregates over a frame that is centered on its row, which is the trailing frame of a later row. Near the end of a group there is
 * no such row. Where a frame may be short, it is then that of an earlier row in a reversed pass.
 */
final class CenteredCalls {
    private static final MovingFrame EXPANDING = new MovingFrame(MovingFrame.UNLIMITED, null, 0, false, false);

    private final StageChain chain;
    private final int[] keys;
    private final MovingFrame trailing;
    private final long ahead;

    /** What the last pass takes from other rows. */
    private final List<Assignment> borrowed = new ArrayList<>();

    private CenteredCalls(StageChain chain, int[] keys, MovingFrame frame) {
        this.chain = chain;
        this.keys = keys;
        this.trailing = new MovingFrame(frame.rows(), null, frame.fewestRows(), false, false);
        this.ahead = frame.rowsAhead();
    }

    /** Adds to a chain the stages that append the results of some calls, among columns of no further use. */
    static void addTo(StageChain chain, List<Assignment> calls, int[] keys, MovingFrame frame) {
        CenteredCalls centered = new CenteredCalls(chain, keys, frame);
        List<Assignment> results =
                frame.fewestRows() == frame.rows() ? centered.ofFullFrames(calls) : centered.ofAnyFrames(calls);
        WindowPasses.addTo(chain, centered.borrowed, keys, EXPANDING);
        chain.mutate(results);
    }

    private List<Assignment> ofFullFrames(List<Assignment> calls) {
        WindowPasses.addTo(chain, calls, keys, trailing);
        return calls.stream()
                .map(call -> new Assignment(call.name(), borrow("lead", Expr.col(call.name()), ahead)))
                .toList();
    }

    private List<Assignment> ofAnyFrames(List<Assignment> calls) {
        Assignment numbering = new Assignment(ColumnNames.unused(chain.schema(), "(row)"), Expr.call("row_number"));
        WindowPasses.addTo(
                chain, Stream.concat(calls.stream(), Stream.of(numbering)).toList(), keys, trailing);
        long behind = trailing.rows() - 1 - ahead;
        Expr row = Expr.col(numbering.name());
        Expr hasRowAhead = borrow("lead", row, ahead).isNotNull();
        KernelPlan backward = new KernelPlan(chain.schema(), keys, true);
        FrameCalls leading = new FrameCalls(backward, trailing);
        Projection.Builder output = Projection.from(chain.schema());
        List<Assignment> results = new ArrayList<>();
        for (Assignment call : calls) {
            String name = ColumnNames.unused(chain.schema(), call.name() + " reversed");
            output.add(new Field(name, leading.add(call.name(), mirrored(call.value()))));
            // A frame that passes both ends of its group is that of the first row.
            Expr result = Expr.when(hasRowAhead, borrow("lead", Expr.col(call.name()), ahead))
                    .when(row.gt(behind), borrow("lag", Expr.col(name), behind))
                    .otherwise(borrow("first", Expr.col(name)));
            results.add(new Assignment(call.name(), result));
        }
        chain.add(Replay.stage(List.of(new ReversedPass(backward)), output.build()));
        return results;
    }

    private Expr borrow(String function, Object... arguments) {
        String name = ColumnNames.unused(chain.schema(), "(borrowed " + borrowed.size() + ")");
        borrowed.add(new Assignment(name, Expr.call(function, arguments)));
        return Expr.col(name);
    }

    /** Returns the call that gives the same result of rows in reverse. */
    private static Expr mirrored(Expr call) {
        BuiltInFunction function = FunctionRegistry.calledBy(call);
        if (function == null || function == AggregateFunction.ARG_MIN || function == AggregateFunction.ARG_MAX) {
            throw new PlanException(Diagnostic.of(
                    Messages.quote(call.toString()) + " needs all rows of a centered frame. Leave out ",
                    Remedy.of("min-rows"),
                    "."));
        }
        Object[] operands = call.operands().toArray();
        return function == AggregateFunction.FIRST
                ? Expr.call("last", operands)
                : function == AggregateFunction.LAST ? Expr.call("first", operands) : call;
    }
}
