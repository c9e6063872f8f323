package io.dstream.transforms.compare;

import io.dstream.PlanException;
import io.dstream.internal.Copies;
import io.dstream.transforms.internal.operator.compare.read.ComparisonOptions;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * How an {@link EqualReport} pairs rows, and what counts as a difference. Immutable: start from {@link #defaults}.
 *
 * <p>Two numbers are equal if they are within either tolerance, measured between the numbers as they print, so that
 * 1.01 is within 0.01 of 1.00. Tolerances reach into lists and records, and never apply to keys, NaN or infinity. One
 * without a column spares whole numbers, if one side holds them as integers.
 */
public final class EqualOptions {
    final ComparisonOptions values;

    private EqualOptions(ComparisonOptions values) {
        this.values = values;
    }

    /** Returns options that pair rows by position, compare values exactly, and keep 10 differences. */
    public static EqualOptions defaults() {
        return new EqualOptions(new ComparisonOptions());
    }

    /** Returns these options with rows paired by some columns. Null keys match, and of duplicates equal rows pair first. */
    public EqualOptions withKey(String... columns) {
        return with(copy -> copy.keys = List.of(columns));
    }

    /** Returns these options with rows as a multiset or, if off, paired by position. A key overrides either. */
    public EqualOptions withAnyOrder(boolean on) {
        return with(copy -> copy.anyOrder = on);
    }

    /** Returns these options with columns that are not compared, and that one side may lack. */
    public EqualOptions withIgnored(String... columns) {
        return with(copy -> copy.ignored = List.of(columns));
    }

    /** Returns these options with more columns in the table of {@link Differences}, from the left row if there is one. */
    public EqualOptions withCarried(String... columns) {
        return with(copy -> copy.carried = List.of(columns));
    }

    /** Returns these options with how far apart two numbers may be, unless they are whole. */
    public EqualOptions withTolerance(double distance) {
        return with(copy -> copy.tolerance = checked(distance));
    }

    /** Returns these options with how far apart the numbers of one column may be, integers too. */
    public EqualOptions withTolerance(String column, double distance) {
        return with(copy -> copy.columnTolerances = Copies.plus(copy.columnTolerances, column, checked(distance)));
    }

    /** Returns these options with how far apart two dates, times or durations may be. */
    public EqualOptions withTolerance(Duration distance) {
        return with(copy -> copy.timeTolerance = checked(distance));
    }

    /** Returns these options with how far apart the dates, times or durations of one column may be. */
    public EqualOptions withTolerance(String column, Duration distance) {
        return with(
                copy -> copy.columnTimeTolerances = Copies.plus(copy.columnTimeTolerances, column, checked(distance)));
    }

    /** Returns these options with a tolerance that is a share of the larger magnitude, unless they are whole. */
    public EqualOptions withRelativeTolerance(double share) {
        return with(copy -> copy.relativeTolerance = checked(share));
    }

    /** Returns these options with a relative tolerance for the numbers of one column, integers too. */
    public EqualOptions withRelativeTolerance(String column, double share) {
        return with(copy ->
                copy.columnRelativeTolerances = Copies.plus(copy.columnRelativeTolerances, column, checked(share)));
    }

    /** Returns these options with segment boundaries compared or ignored. An unsegmented table is one segment. */
    public EqualOptions withSegments(boolean on) {
        return with(copy -> copy.segments = on);
    }

    /** Returns these options with the types, the order and the letter case of columns compared or ignored. */
    public EqualOptions withStrictTypes(boolean on) {
        return with(copy -> copy.strictTypes = on);
    }

    /** Returns these options with another number of differences to list. The counts are exact regardless. */
    public EqualOptions withKeptDifferences(int count) {
        if (count < 0) {
            throw new PlanException("The number of differences to keep must be 0 or more, not " + count + ".");
        }
        return with(copy -> copy.keptDifferences = count);
    }

    /** Tells whether types are strict. */
    public boolean hasStrictTypes() {
        return values.strictTypes;
    }

    private EqualOptions with(Consumer<ComparisonOptions> change) {
        ComparisonOptions copy = values.clone();
        change.accept(copy);
        return new EqualOptions(copy);
    }

    private static Duration checked(Duration tolerance) {
        if (tolerance.isNegative()) {
            throw new PlanException("A tolerance must be 0 or more, not " + tolerance + ".");
        }
        return tolerance;
    }

    private static double checked(double tolerance) {
        if (!Double.isFinite(tolerance) || tolerance < 0) {
            throw new PlanException("A tolerance must be a finite number, 0 or more, not " + tolerance + ".");
        }
        return tolerance;
    }
}
