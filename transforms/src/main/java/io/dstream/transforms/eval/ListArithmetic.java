package io.dstream.transforms.eval;

import io.dstream.expr.Operator;

/** Arithmetic in which an operand is a list: with each element, or between the elements of two lists of one length. */
final class ListArithmetic {
    private ListArithmetic() {}

    static Term bind(Operator operator, Operand left, Operand right) {
        if (!Types.isList(right.type())) {
            Operand ofRow = right.with(Captured.of(right.term()));
            return EachElement.fused(left.term(), element -> Arithmetic.bind(operator, left.with(element), ofRow));
        }
        if (!Types.isList(left.type())) {
            Operand ofRow = left.with(Captured.of(left.term()));
            return EachElement.fused(right.term(), element -> Arithmetic.bind(operator, ofRow, right.with(element)));
        }
        return Shared.of(right, others -> {
            Term matched = Application.of(
                    left.type(), ListArithmetic::matchLengths, Choice.spread(left.term()), others.term());
            Operand partner = right.with(ListLookup.index(Captured.of(others.term()), EachElement.Place.INDEX));
            return EachElement.of(matched, element -> Arithmetic.bind(operator, left.with(element), partner));
        });
    }

    private static void matchLengths(Batch batch) {
        Values left = batch.argument(0);
        Values right = batch.argument(1);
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
