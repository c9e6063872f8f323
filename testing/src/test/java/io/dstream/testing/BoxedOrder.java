package io.dstream.testing;

import java.util.Arrays;

/** The order of values, spelt out on what {@code Column.getObject} gives. */
final class BoxedOrder {
    private BoxedOrder() {}

    @SuppressWarnings("unchecked") // Both are of one column, and so of one class.
    static int compare(Object left, Object right) {
        if (left instanceof Double number) {
            return Double.compare(number + 0.0, (Double) right + 0.0);
        }
        if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        }
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }
}
