package io.dstream.stats.internal.replay;

import io.dstream.transforms.internal.operator.learn.Derivation.Rescaling;
import java.util.List;
import java.util.Locale;

/**
 * Compares the mean and deviation of a column with those that the training rows had before and after they were rescaled. The
 * distance to each is Wasserstein's between normal distributions, in deviations of the training rows.
 */
final class SpreadEvidence implements Evidence {
    /** A sample of raw rows is seldom further than this many standard errors from the training rows. */
    private static final double STANDARD_ERRORS = 3.5;

    /** Raw rows may drift this far, however many they are. */
    private static final double DRIFT = 0.5;

    private static final double FURTHEST_PREPARED = 4;

    /** Only the training rows themselves come this close. */
    private static final double ROUNDING = 1e-6;

    private final List<Rescaling> rescalings;
    private final Rescaling raw;
    private final boolean mayBePlaceholder;

    // Sums are of distances from the first value, so that a large mean costs no digits.
    private long count;
    private double first;
    private double sum;
    private double squares;
    private boolean isOutOfRange;

    /** Takes what the steps did to the column in turn, and whether a constant in it says nothing, as in an unknown response. */
    SpreadEvidence(List<Rescaling> rescalings, boolean mayBePlaceholder) {
        this.rescalings = rescalings;
        this.raw = rescalings.get(0);
        this.mayBePlaceholder = mayBePlaceholder;
    }

    @Override
    public void add(double value) {
        if (count++ == 0) {
            first = value;
        }
        sum += value - first;
        squares += (value - first) * (value - first);
        isOutOfRange |= !(value >= raw.spread().min() && value <= raw.spread().max());
    }

    @Override
    public boolean looksPrepared() {
        if (count == 0 || (mayBePlaceholder && squares == 0) || isVouchedForByRange()) {
            return false;
        }
        double toRaw = distanceTo(raw.mean(), raw.spread().deviation());
        return rescalings.stream()
                .anyMatch(step ->
                        favorsPrepared(toRaw, distanceTo(0, step.spread().deviation() / step.scale())));
    }

    /** Skewed columns have raw values many deviations out. But a range that the steps only narrowed holds prepared rows too. */
    private boolean isVouchedForByRange() {
        boolean isNarrowed = raw.spread().min() < 0 && rescalings.stream().anyMatch(step -> step.scale() > 1);
        return !isOutOfRange && !isNarrowed;
    }

    private boolean favorsPrepared(double toRaw, double toPrepared) {
        if (toPrepared < ROUNDING) {
            return toRaw > Math.sqrt(ROUNDING);
        }
        return toRaw > STANDARD_ERRORS / Math.sqrt((double) count)
                && toRaw > 2 * toPrepared + DRIFT
                && toPrepared < FURTHEST_PREPARED;
    }

    private double distanceTo(double mean, double deviation) {
        double own = count == 1 ? 0 : Math.sqrt(Math.max(0, squares - sum * sum / count) / (count - 1));
        return Math.hypot(mean() - mean, own - deviation) / deviation;
    }

    private double mean() {
        return first + sum / count;
    }

    @Override
    public String reason() {
        return String.format(
                Locale.ROOT,
                "its values lie around 0, as they did after that step, while before it they had a mean of %.4g"
                        + " and a standard deviation of %.4g",
                raw.mean(),
                raw.spread().deviation());
    }
}
