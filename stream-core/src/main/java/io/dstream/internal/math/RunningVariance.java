package io.dstream.internal.math;

/**
 * Keeps a mean and a sum of squared deviations up to date, for one more value (Welford) or for two sets of values (Chan).
 * With the deviations of two variables, the same steps give the sum of their products. Callers keep the state, and pass
 * distances from one of their own values, so that a large offset costs no digits.
 */
public final class RunningVariance {
    private RunningVariance() {}

    /** Returns the mean with one more value, which is the last of so many. */
    public static double nextMean(double mean, double value, long count) {
        return mean + (value - mean) / (double) count;
    }

    /** Returns what one more pair adds to the products, given the mean of x without it and that of y with it. */
    public static double addedProduct(double x, double oldXMean, double y, double newYMean) {
        return (x - oldXMean) * (y - newYMean);
    }

    /** Returns the mean of two sets, given that of the first and how far that of the second is from it. */
    public static double mergedMean(double mean, double apart, double firstCount, double secondCount) {
        return mean + apart * (secondCount / (firstCount + secondCount));
    }

    /** Returns what two sets have in products beyond their own, given how far apart their means are. */
    public static double productsBetween(double xApart, double yApart, double firstCount, double secondCount) {
        // The weight comes first, or the product could overflow where the result does not.
        return firstCount * secondCount / (firstCount + secondCount) * xApart * yApart;
    }
}
