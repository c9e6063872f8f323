package io.dstream.stats.internal.linalg;

/** Loops over the first values of arrays, kept small and plain so that the compiler does its best with each. */
public final class VectorMath {
    private VectorMath() {}

    /** Adds a multiple of some values to others. */
    public static void addMultiple(double[] sums, double factor, double[] values, int count) {
        for (int index = 0; index < count; index++) {
            sums[index] += factor * values[index];
        }
    }

    public static void multiply(double[] values, double[] factors, int count) {
        for (int index = 0; index < count; index++) {
            values[index] *= factors[index];
        }
    }

    public static double sum(double[] values, int count) {
        double sum = 0;
        for (int index = 0; index < count; index++) {
            sum += values[index];
        }
        return sum;
    }

    /** Replaces values by their square roots, and returns them. */
    public static double[] roots(double[] values) {
        for (int index = 0; index < values.length; index++) {
            values[index] = Math.sqrt(values[index]);
        }
        return values;
    }

    /** Returns the greatest magnitude among the values, unless a given one is greater. */
    public static double largest(double[] values, int count, double soFar) {
        double largest = soFar;
        for (int index = 0; index < count; index++) {
            double magnitude = Math.abs(values[index]);
            // The branch is almost never taken, so it is cheaper than Math.max, which must look out for NaN.
            if (magnitude > largest) {
                largest = magnitude;
            }
        }
        return largest;
    }
}
