package io.dstream.stats.internal.glm;

import java.util.function.DoubleUnaryOperator;

/** A costly function of a count, with a table for the small whole ones that most counts are. */
final class CountFunction {
    private static final int TABLE_SIZE = 128;

    private final double[] table;
    private final DoubleUnaryOperator function;

    private CountFunction(double[] table, DoubleUnaryOperator function) {
        this.table = table;
        this.function = function;
    }

    /**
     * Takes a function that is zero at zero, and how much it rises from a count to the next. The sum of those rises is
     * accurate even where the function is a small difference of large numbers.
     */
    static CountFunction of(DoubleUnaryOperator function, DoubleUnaryOperator rise) {
        double[] table = new double[TABLE_SIZE];
        for (int count = 1; count < TABLE_SIZE; count++) {
            table[count] = table[count - 1] + rise.applyAsDouble(count - 1);
        }
        return new CountFunction(table, function);
    }

    double at(double count) {
        int index = (int) count;
        return index == count && index < TABLE_SIZE ? table[index] : function.applyAsDouble(count);
    }
}
