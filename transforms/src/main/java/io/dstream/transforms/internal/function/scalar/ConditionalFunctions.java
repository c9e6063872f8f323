package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.BranchMerger;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.CoalesceExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.RowLists;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import io.dstream.transforms.internal.function.type.LetExpr;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.List;

/** The functions that test for null or choose among values, which take every type. */
public final class ConditionalFunctions {
    private ConditionalFunctions() {}

    public static BoundExpr isNull(BoundExpr bound) {
        return CallExpr.seeingNulls(Type.BOOL, Kernel.infallible(ConditionalFunctions::markNulls), bound);
    }

    private static void markNulls(KernelCall batch) {
        ValueVector values = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = values.isNull(row) ? 1 : 0;
        }
    }

    public static BoundExpr coalesce(CallArguments call) {
        return new CoalesceExpr(Coercion.toCommonType(call.function(), call.operands()));
    }

    public static BoundExpr choose(CallArguments call) {
        BoundExpr condition = call.get(0).bool(call.function());
        List<BoundExpr> values =
                Coercion.toCommonType(call.function(), call.operands().subList(1, 3));
        return new CaseExpr(List.of(new CaseExpr.Branch(condition, values.get(0))), values.get(1));
    }

    public static BoundExpr nullIf(CallArguments call) {
        return LetExpr.of(call.get(0), x -> {
            BoundExpr isEqual = ComparisonKernel.bind(Operator.EQUAL, x, call.get(1));
            return new CaseExpr(List.of(new CaseExpr.Branch(isEqual, ConstantExpr.nullOf(x.type()))), x.bound());
        });
    }

    public static BoundExpr extreme(CallArguments call, Operator beats) {
        call.operands().forEach(Operand::ordered);
        List<BoundExpr> values = Coercion.toCommonType(call.function(), call.operands());
        Type type = values.get(0).type();
        Kernel kernel = type.isNested() || type.isHeldAsBytes()
                ? bySelection(ComparisonKernel.of(beats, type, type))
                : new ExtremeNumberKernel(beats == Operator.GREATER);
        return values.stream()
                .reduce((best, next) -> CallExpr.seeingNulls(best.type(), kernel, best, next))
                .orElseThrow();
    }

    private static Kernel bySelection(SelectionKernel beats) {
        return Kernel.infallible(batch -> keepBetter(beats, batch));
    }

    private static void keepBetter(SelectionKernel beats, KernelCall batch) {
        ValueVector best = batch.argument(0);
        ValueVector next = batch.argument(1);
        RowLists lists = batch.scope().rowLists();
        int listsBefore = lists.taken();
        int[] rows = lists.take(batch.size());
        int count = batch.scope().listActiveRows(rows);
        int[] better = lists.takeCopy(rows, count);
        int betterCount = RowLists.removeNulls(better, count, next);
        int[] worse = lists.takeCopy(better, betterCount);
        int worseCount = RowLists.select(
                beats, true, new ValueVector[] {next, best}, worse, RowLists.removeNulls(worse, betterCount, best));
        betterCount = lists.subtract(better, betterCount, worse, worseCount);
        BranchMerger merge = new BranchMerger(batch.result(), batch.scope());
        merge.add(next, better, betterCount);
        merge.add(best, rows, lists.subtract(rows, count, better, betterCount));
        merge.finish();
        lists.releaseAllBut(listsBefore);
    }
}
