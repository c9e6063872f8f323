package io.dstream.transforms.reshape;

import io.dstream.PlanException;
import io.dstream.transforms.internal.operator.sample.SampleStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows to draw, without replacement, as in {@code Sample.rows(100).by("road").seed(7)}.
 *
 * @param rows the most rows of each group
 * @param fraction the share of each group, which is rounded to whole rows; with keys, to at least one unless it is 0
 * @param by the keys of the groups; with none the table is one
 * @param weight the column that a row's chance at each draw is in proportion to, if any
 * @param seed decides the rows, together with their positions
 */
public record Sample(
        long rows,
        double fraction,
        List<String> by,
        @Nullable String weight,
        long seed) implements Serializable {
    /** Checks the size. */
    public Sample {
        if (rows < 0) {
            throw new PlanException("sample needs a number of rows that is not negative, not " + rows + ".");
        }
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new PlanException("sample needs a fraction from 0 to 1, not " + fraction + ".");
        }
        by = List.copyOf(by);
    }

    /** Returns a sample of so many rows, or of all if there are fewer, with the seed 0. */
    public static Sample rows(long count) {
        return new Sample(count, 1, List.of(), null, 0);
    }

    /** Returns a sample of a share of the rows, with the seed 0. */
    public static Sample fraction(double share) {
        return new Sample(Long.MAX_VALUE, share, List.of(), null, 0);
    }

    /** Returns this sample, drawn from each group of equal keys. */
    public Sample by(String... keys) {
        return new Sample(rows, fraction, List.of(keys), weight, seed);
    }

    /** Returns this sample with weights. Rows whose weight is 0 or null are never drawn, and do not count. */
    public Sample weight(String column) {
        return new Sample(rows, fraction, by, column, seed);
    }

    /** Returns this sample with another seed. */
    public Sample seed(long other) {
        return new Sample(rows, fraction, by, weight, other);
    }

    /** Returns the step. */
    public Step toStep() {
        return new SampleStep(this);
    }
}
