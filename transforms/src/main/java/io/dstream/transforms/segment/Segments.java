package io.dstream.transforms.segment;

import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.segment.SegmentStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Says where {@code Pipeline.segment} starts segments. Immutable: each method returns a new value. */
public final class Segments implements Serializable {
    private static final long serialVersionUID = 1;

    private final SegmentStep step;

    private Segments(SegmentStep step) {
        this.step = step;
    }

    /** Starts a segment wherever a key differs from the row before. With a gap, there need be no key. */
    public static Segments by(String... keys) {
        return new Segments(new SegmentStep(List.of(keys), List.of(), null));
    }

    /**
     * Also starts one after a pause longer than this in a column of times. Time that runs backward while the keys stay
     * the same is an error. A row with no time starts no segment, and the pause is measured across it.
     */
    public Segments gap(String column, Duration longestPause) {
        return withGap(column, Distance.of(longestPause));
    }

    /** Does what {@link #gap(String, Duration)} does, for a column of numbers. */
    public Segments gap(String column, double longestPause) {
        return gap(column, Double.toString(longestPause));
    }

    /** Does what {@link #gap(String, Duration)} does, given a number or a duration such as {@code 5m}. */
    public Segments gap(String column, String longestPause) {
        return withGap(column, Distance.parse(longestPause));
    }

    /** Adds a last column that numbers the segments from 1. It counts as a key, so that it leads an aggregate. */
    public Segments id(String name) {
        return new Segments(new SegmentStep(step.keys(), step.gaps(), name));
    }

    private Segments withGap(String column, Distance length) {
        List<SegmentStep.Gap> gaps = new ArrayList<>(step.gaps());
        gaps.add(new SegmentStep.Gap(column, length));
        return new Segments(new SegmentStep(step.keys(), gaps, step.id()));
    }

    /** Returns the step, once it is too late to add the gap that would make keys unnecessary. */
    public Step toStep() {
        if (step.gaps().isEmpty()) {
            ColumnNames.atLeastOne("segment", step.keys());
        }
        return step;
    }
}
