package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.BranchMerger;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.RowLists;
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
        List<BoundExpr> values = Coercion.toCommonType(call.function(), call.operands());
        int last = values.size() - 1;
        List<CaseExpr.Branch> branches = values.subList(0, last).stream()
                .map(value -> new CaseExpr.Branch(null, value))
                .toList();
        return new CaseExpr(branches, values.get(last));
    }

    public static BoundExpr nullIf(CallArguments call) {
        return LetExpr.of(call.get(0), x -> {
            BoundExpr isEqual = ComparisonKernel.bind(Operator.EQUAL, x, call.get(1));
            return new CaseExpr(List.of(new CaseExpr.Branch(isEqual, ConstantExpr.nullOf(x.type()))), x.bound());
        });
    }

    public static BoundExpr extreme(CallArguments call, Operator beats) {
        call.operands().forEach(Operand::ordered);
        Kernel kernel = Kernel.infallible(batch -> keepBetter(new ComparisonKernel(beats), batch));
        return Coercion.toCommonType(call.function(), call.operands()).stream()
                .reduce((best, next) -> CallExpr.seeingNulls(best.type(), kernel, best, next))
                .orElseThrow();
    }

    private static void keepBetter(ComparisonKernel beats, KernelCall batch) {
        EvalScope scope = batch.scope();
        ValueVector best = batch.argument(0);
        ValueVector next = batch.argument(1);
        byte[] rows = scope.openGuard();
        int[] listed = scope.rowLists().take(batch.size());
        int count = RowLists.listMarked(rows, batch.size(), listed);
        count = RowLists.removeNulls(best, listed, RowLists.removeNulls(next, listed, count));
        for (int row = 0; row < batch.size(); row++) {
            rows[row] = (byte) (best.isNull(row) ? 1 : 0);
        }
        RowLists.mark(listed, beats.select(next, best, listed, count), rows, 1);
        scope.rowLists().release();
        BranchMerger merge = new BranchMerger(batch.result(), batch.size());
        merge.add(next, rows);
        for (int row = 0; row < batch.size(); row++) {
            rows[row] ^= 1;
        }
        merge.add(best, rows);
        scope.closeGuard();
    }
}
