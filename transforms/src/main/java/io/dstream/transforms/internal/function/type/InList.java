package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.LogicalExpr;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code x in (...)}: a binary search among the constants of the list, and a comparison with each other item. */
public final class InList {
    private InList() {}

    public static BoundExpr bind(Operand value, List<Operand> items) {
        return LetExpr.of(value, shared -> {
            List<ValueVector> constants = new ArrayList<>();
            List<BoundExpr> tests = new ArrayList<>();
            for (Operand item : items) {
                if (ComparisonKernel.comparableWith(shared, item).bound() instanceof ConstantExpr constant
                        && !constant.isNull()
                        && !constant.type().isNested()
                        && constant.type().equals(shared.type())) {
                    constants.add(constant.values());
                } else {
                    tests.add(ComparisonKernel.bind(Operator.EQUAL, shared, item));
                }
            }
            if (!constants.isEmpty()) {
                tests.add(0, CallExpr.infallible(Type.BOOL, search(shared.type(), constants), shared.bound()));
            }
            return LogicalExpr.or(tests);
        });
    }

    private static Kernel search(Type type, List<ValueVector> constants) {
        if (type.isHeldAsBytes()) {
            byte[][] texts = constants.stream()
                    .map(text -> Arrays.copyOfRange(text.bytes(), text.start(0), text.end(0)))
                    .sorted(Arrays::compareUnsigned)
                    .toArray(byte[][]::new);
            return batch -> searchStrings(texts, batch);
        }
        long[] keys = constants.stream()
                .mapToLong(number -> type.isFloat() ? Doubles.orderKey(number.doubleAt(0)) : number.longAt(0))
                .sorted()
                .toArray();
        return batch -> searchKeys(keys, batch);
    }

    private static void searchKeys(long[] keys, KernelCall batch) {
        ValueVector values = batch.argument(0);
        boolean floats = values.type().isFloat();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long key = floats ? Doubles.orderKey(values.doubleAt(row)) : values.longAt(row);
            out[row] = Arrays.binarySearch(keys, key) < 0 ? 0 : 1;
        }
    }

    private static void searchStrings(byte[][] texts, KernelCall batch) {
        ValueVector values = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = contains(texts, values.bytes(), values.start(row), values.end(row)) ? 1 : 0;
        }
    }

    private static boolean contains(byte[][] texts, byte[] bytes, int start, int end) {
        int low = 0;
        int high = texts.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int sign = Utf8Ranges.compare(bytes, start, end, texts[middle], 0, texts[middle].length);
            if (sign == 0) {
                return true;
            }
            low = sign > 0 ? middle + 1 : low;
            high = sign < 0 ? middle - 1 : high;
        }
        return false;
    }
}
