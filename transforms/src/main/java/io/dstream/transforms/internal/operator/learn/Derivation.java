package io.dstream.transforms.internal.operator.learn;

import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How some columns came about, in a step that learns or after one.
 *
 * @param description the step, in words
 * @param replay what makes the same columns of other rows, or null if nothing can
 * @param isLearnt whether the columns depend on anything that was learnt
 * @param rescaling what it subtracted from its one column and divided that by, if it did nothing else
 */
public record Derivation(
        String description,
        List<String> reads,
        List<String> writes,
        @Nullable Step replay,
        boolean isLearnt,
        @Nullable Rescaling rescaling)
        implements Serializable {
    /** A change of origin and unit, which a prediction can undo, with the spread of the training rows before it. */
    public record Rescaling(double mean, double scale, Spread spread) implements Serializable {}

    /** The standard deviation and the range of a column. What is not known is NaN. */
    public record Spread(double deviation, double min, double max) implements Serializable {}

    public static Derivation of(Step replay, List<String> reads, List<String> writes) {
        return new Derivation(replay.describe(), reads, writes, replay, true, null);
    }

    public static Derivation unrepeatable(String description, List<String> reads, List<String> writes) {
        return new Derivation(description, reads, writes, null, true, null);
    }

    /** Returns the derivation of a column that owes nothing to what was learnt, and so must come with new rows. */
    public static Derivation plain(String description, String column) {
        return new Derivation(description, List.of(), List.of(column), null, false, null);
    }

    public Derivation rescaledBy(double mean, double scale, Spread spread) {
        return new Derivation(description, reads, writes, replay, isLearnt, new Rescaling(mean, scale, spread));
    }
}
