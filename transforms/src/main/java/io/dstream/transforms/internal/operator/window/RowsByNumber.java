package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.stream.IntStream;

/** Runs kernels, and keeps the rows whose numbers in their groups lie in a range. */
public final class RowsByNumber {
    private RowsByNumber() {}

    /**
     * Returns the stage that does so.
     *
     * @param output says where the results of the plan go
     * @param skip how many rows of each group are dropped
     * @param end the number of the last row that is kept
     */
    public static ScanStage stage(KernelPlan plan, Projection.Builder output, long skip, long end) {
        String number = ColumnNames.unused(plan.input, "(row)");
        plan.give(plan.rowNumbers());
        StageChain chain = new StageChain(plan.input);
        chain.add(WindowOperator.stage(
                plan, output.add(new Field(number, Type.INT64)).build()));
        chain.add(new FilterStep(Expr.col(number).gt(skip).and(Expr.col(number).le(end))).plan(chain.schema()));
        chain.keep(IntStream.range(0, chain.schema().size() - 1));
        return chain;
    }
}
