package io.dstream.transforms.compare;

import io.dstream.PlanException;

/**
 * What counts as a difference in an {@link EqualReport}. Start from {@link #defaults}.
 *
 * <p>Two numbers are equal if they are within either tolerance, measured between the numbers as they print, so that
 * 1.01 is within 0.01 of 1.00. Tolerances apply where at least one side is a float, and never to NaN or infinity.
 *
 * @param tolerance how far apart two numbers may be
 * @param relativeTolerance the same, as a share of the larger magnitude
 * @param segments whether segments must start at the same rows; an unsegmented table is one segment
 * @param strictTypes whether columns must have the same types and order
 * @param keptDifferences how many of the first changed cells the report lists; its counts are exact regardless
 */
public record EqualOptions(
        double tolerance, double relativeTolerance, boolean segments, boolean strictTypes, int keptDifferences) {
    /** Checks the options. */
    public EqualOptions {
        requireTolerance(tolerance);
        requireTolerance(relativeTolerance);
        if (keptDifferences < 0) {
            throw new PlanException(
                    "The number of differences to keep must be 0 or more, not " + keptDifferences + ".");
        }
    }

    private static void requireTolerance(double value) {
        if (!Double.isFinite(value) || value < 0) {
            throw new PlanException("A tolerance must be a finite number, 0 or more, not " + value + ".");
        }
    }

    /** Returns options that compare values exactly, ignore segments and widths, and keep 10 differences. */
    public static EqualOptions defaults() {
        return new EqualOptions(0, 0, false, false, 10);
    }

    /** Returns these options with another absolute tolerance. */
    public EqualOptions withTolerance(double distance) {
        return new EqualOptions(distance, relativeTolerance, segments, strictTypes, keptDifferences);
    }

    /** Returns these options with another relative tolerance. */
    public EqualOptions withRelativeTolerance(double share) {
        return new EqualOptions(tolerance, share, segments, strictTypes, keptDifferences);
    }

    /** Returns these options with segment boundaries compared or ignored. */
    public EqualOptions withSegments(boolean on) {
        return new EqualOptions(tolerance, relativeTolerance, on, strictTypes, keptDifferences);
    }

    /** Returns these options with the types and order of columns compared or ignored. */
    public EqualOptions withStrictTypes(boolean on) {
        return new EqualOptions(tolerance, relativeTolerance, segments, on, keptDifferences);
    }

    /** Returns these options with another number of differences to list. */
    public EqualOptions withKeptDifferences(int count) {
        return new EqualOptions(tolerance, relativeTolerance, segments, strictTypes, count);
    }
}
