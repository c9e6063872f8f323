package io.dstream.internal.math;

/**
 * A sum of floats with a second sum, of what each addition has rounded away. Callers keep the two where it suits their
 * loop: in locals, or in the words of a group.
 */
public final class CompensatedSum {
    private CompensatedSum() {}

    /** Returns exactly what {@code sum + value} rounds away (Knuth's two-sum). */
    public static double roundingError(double sum, double value) {
        double next = sum + value;
        double added = next - sum;
        return (sum - (next - added)) + (value - added);
    }

    /** Returns the corrected sum. An infinite one has errors of NaN, and stays as it is. */
    public static double total(double sum, double errors) {
        return sum + (Double.isFinite(errors) ? errors : 0);
    }
}
