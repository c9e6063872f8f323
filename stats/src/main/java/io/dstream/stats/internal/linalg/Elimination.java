package io.dstream.stats.internal.linalg;

import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Gaussian elimination of cross products in the order of their columns, which passes over those that earlier ones span. */
public final class Elimination {
    private final double[][] triangle;
    private final BitSet dependent = new BitSet();

    /** Takes over the products. A column is spanned if earlier ones leave no more of its sum of squares than its rounding. */
    public Elimination(double[][] products, IntToDoubleFunction rounding) {
        this.triangle = products;
        int size = products.length;
        for (int column = 0; column < size; column++) {
            double pivot = triangle[column][column];
            if (pivot <= rounding.applyAsDouble(column)) {
                dependent.set(column);
                continue;
            }
            for (int later = column + 1; later < size; later++) {
                VectorMath.addMultiple(triangle[later], -triangle[later][column] / pivot, triangle[column], size);
            }
        }
    }

    public IntStream dependent() {
        return dependent.stream();
    }

    /** Returns the factors of the columns up to a given one, whose own is 1, that bring their sum nearest to zero. */
    public double[] dependence(int column) {
        double[] factors = new double[column + 1];
        factors[column] = 1;
        for (int row = column - 1; row >= 0; row--) {
            if (!dependent.get(row)) {
                double sum = 0;
                for (int later = row + 1; later <= column; later++) {
                    sum += triangle[row][later] * factors[later];
                }
                factors[row] = -sum / triangle[row][row];
            }
        }
        return factors;
    }
}
