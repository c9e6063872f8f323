package io.dstream.transforms.internal.function.scalar;

import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CapturedExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.LetExpr;
import io.dstream.transforms.internal.function.type.Operand;

/** Arithmetic in which an operand is a list: with each element, or between the elements of two lists of one length. */
final class ListArithmetic {
    private ListArithmetic() {}

    static BoundExpr bind(Operator operator, Operand left, Operand right) {
        if (!TypeRules.isList(right.type())) {
            Operand ofRow = right.with(CapturedExpr.of(right.bound()));
            return ElementwiseExpr.fused(left.bound(), element -> Arithmetic.bind(operator, left.with(element), ofRow));
        }
        if (!TypeRules.isList(left.type())) {
            Operand ofRow = left.with(CapturedExpr.of(left.bound()));
            return ElementwiseExpr.fused(
                    right.bound(), element -> Arithmetic.bind(operator, ofRow, right.with(element)));
        }
        return LetExpr.of(right, others -> {
            BoundExpr matched = CallExpr.of(
                    left.type(), ListArithmetic::matchLengths, CaseExpr.spread(left.bound()), others.bound());
            Operand partner =
                    right.with(ListLookup.index(CapturedExpr.of(others.bound()), ElementwiseExpr.Position.INDEX));
            return ElementwiseExpr.of(matched, element -> Arithmetic.bind(operator, left.with(element), partner));
        });
    }

    private static void matchLengths(KernelCall batch) {
        ValueVector left = batch.argument(0);
        ValueVector right = batch.argument(1);
        for (int row = 0; row < batch.size(); row++) {
            if (left.elementCount(row) != right.elementCount(row) && batch.matters(row)) {
                throw batch.failure(
                        row,
                        "lists of " + left.elementCount(row) + " and " + right.elementCount(row)
                                + " elements cannot be paired. Filter such rows out first.");
            }
        }
        batch.result().append(left.column(), 0, batch.size());
    }
}
