package io.dstream.transforms.reshape;

import io.dstream.expr.Assignment;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.reshape.ResampleStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The periods of a resample, as in {@code Resampling.of("time", "1d").zone("Europe/Paris").by("sensor")}.
 *
 * @param column the dates, times or durations
 * @param every the length of a period, such as {@code 15m}, {@code 1d} or {@code 3mo}
 * @param zone the time zone whose clocks divide instants, if any
 * @param by the keys of the groups that each have their own periods
 * @param skipsEmpty whether periods with no rows are left out
 */
public record Resampling(
        String column, String every, @Nullable String zone, List<String> by, boolean skipsEmpty)
        implements Serializable {
    /** Copies the keys. */
    public Resampling {
        by = List.copyOf(by);
    }

    /** Returns periods of some length, from the first with a row to the last. */
    public static Resampling of(String column, String every) {
        return new Resampling(column, every, null, List.of(), false);
    }

    /** Returns these periods by the clocks of a zone, so that a day may have 23 hours. */
    public Resampling zone(String name) {
        return new Resampling(column, every, name, by, skipsEmpty);
    }

    /** Returns these periods for each group of equal keys. */
    public Resampling by(String... keys) {
        return new Resampling(column, every, zone, List.of(keys), skipsEmpty);
    }

    /** Returns only those of these periods that have rows. */
    public Resampling skipEmpty() {
        return new Resampling(column, every, zone, by, true);
    }

    /** Returns the step that computes some aggregates for these periods. */
    public Step toStep(List<Assignment> assignments) {
        return new ResampleStep(this, assignments, UserFunctions.NONE);
    }
}
