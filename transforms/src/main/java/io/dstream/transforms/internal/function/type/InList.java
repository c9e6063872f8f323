package io.dstream.transforms.internal.function.type;

import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.LogicalExpr;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.ArrayList;
import java.util.List;

/** {@code x in (...)}: a look-up among the constants of the list, and a comparison with each other item. */
public final class InList {
    private InList() {}

    public static BoundExpr bind(Operand value, List<Operand> items) {
        return LetExpr.of(value, shared -> {
            List<ValueVector> constants = new ArrayList<>();
            List<BoundExpr> tests = new ArrayList<>();
            for (Operand item : items) {
                if (ComparisonKernel.comparableWith(shared, item).bound() instanceof ConstantExpr constant
                        && constant.isPlainValueOf(shared.type())) {
                    constants.add(constant.values());
                } else {
                    tests.add(ComparisonKernel.bind(Operator.EQUAL, shared, item));
                }
            }
            if (!constants.isEmpty()) {
                tests.add(0, among(shared.bound(), constants));
            }
            return tests.size() == 1 ? tests.get(0) : LogicalExpr.or(tests);
        });
    }

    /** Returns the test of whether a value is one of some constants of its type, none of them null or nested. */
    static BoundExpr among(BoundExpr value, List<ValueVector> constants) {
        if (value.type().isHeldAsBytes()) {
            return PredicateExpr.of(new TextSetKernel(constants), value);
        }
        ConstantKeySet keys = ConstantKeySet.of(constants.stream()
                .mapToLong(number -> RangeKernel.keyOf(number, 0))
                .toArray());
        return PredicateExpr.of((numbers, rows, from, to) -> areAmong(keys, numbers[0], rows, from, to), value);
    }

    private static long areAmong(ConstantKeySet keys, ValueVector numbers, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) keys.count(RangeKernel.keyOf(numbers, rows[index])) << (index - from);
        }
        return passed;
    }
}
