package io.dstream.transforms.internal.function.scalar;

import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.Type;
import io.dstream.internal.math.CompensatedSum;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/** {@code list_sum} and {@code list_mean}, which skip nulls and are null for a list without values. */
public record ListSumKernel(boolean isMean) implements Kernel {
    public static BoundExpr bind(CallArguments call, boolean isMean) {
        BoundExpr lists = call.get(0)
                .typedAs(Type.listOf(Type.INT64))
                .require(
                        type -> TypeRules.isList(type) && addsUp(type.element(), isMean),
                        call.function(),
                        "a list of numbers");
        return CallExpr.of(
                isMean ? Type.FLOAT64 : TypeRules.ofSum(lists.type().element()),
                new ListSumKernel(isMean),
                CaseExpr.spread(lists));
    }

    private static boolean addsUp(Type type, boolean isMean) {
        return TypeRules.isNumeric(type) || type.equals(Type.BOOL) || (TypeRules.isDuration(type) && !isMean);
    }

    @Override
    public void run(KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        ValueVector elements = ValueVector.of(lists.elements());
        Int128 sum = new Int128();
        Int128 value = new Int128();
        for (int row = 0; row < batch.size(); row++) {
            int count = countValues(lists, row);
            if (count == 0) {
                batch.result().appendNull();
            } else if (lists.elements() instanceof DoubleColumn floats) {
                double total = sumFloats(floats, lists.start(row), lists.end(row));
                ((DoubleColumnBuffer) batch.result()).append(isMean ? total / count : total);
            } else if (!append(sum, sumExactly(elements, lists.start(row), lists.end(row), sum, value), count, batch)) {
                batch.outOfRange(row);
            }
        }
    }

    private static int countValues(ListColumn lists, int row) {
        int count = lists.length(row);
        if (lists.elements().mayHaveNulls()) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                count -= lists.elements().isNull(element) ? 1 : 0;
            }
        }
        return count;
    }

    private static double sumFloats(DoubleColumn floats, int from, int to) {
        double sum = 0;
        double lost = 0;
        for (int element = from; element < to; element++) {
            double value = floats.isNull(element) ? 0 : floats.raw(element);
            lost += CompensatedSum.roundingError(sum, value);
            sum += value;
        }
        return CompensatedSum.total(sum, lost);
    }

    /** Returns how often the sum has wrapped around, upward. It fits if that is 0, although a part of it may not. */
    private static int sumExactly(ValueVector elements, int from, int to, Int128 sum, Int128 value) {
        sum.set(0);
        int wraps = 0;
        for (int element = from; element < to; element++) {
            if (!elements.isNull(element)
                    && !sum.add(elements.unscaledAt(element, value).high(), value.low())) {
                wraps += value.high() < 0 ? -1 : 1;
            }
        }
        return wraps;
    }

    private boolean append(Int128 sum, int wraps, int count, KernelCall batch) {
        if (batch.result() instanceof DoubleColumnBuffer means) {
            means.append(AggregateMath.decimalMean(
                    sum, wraps, batch.argument(0).type().element().scale(), count));
            return true;
        }
        return batch.appendExact(sum, wraps == 0);
    }
}
