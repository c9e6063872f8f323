package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.FitAndScoreStep;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/**
 * An analysis that finds directions among columns, yet to be fitted. As a step, it gives a row for each direction.
 *
 * @param <R> the result of a fit
 */
public abstract sealed class DimensionReduction<R> implements InputAwareStep permits Pca, Sir, Doc {
    private static final long serialVersionUID = 1;

    final AnalysisStep<R> step;

    DimensionReduction(AnalysisStep<R> step) {
        this.step = step;
    }

    /** Returns the step that fits in one pass, and then appends the first scores to the same rows. */
    public final Step scores(int count) {
        return new FitAndScoreStep<>(step, count);
    }

    /** Finds the directions in a table or, after a {@code split}, in its training part. */
    public final R fit(Source table) {
        return step.fit(table);
    }

    @Override
    public final Stage plan(Schema input) {
        return step.plan(input);
    }

    @Override
    public final Step following(Pipeline input) {
        return step.following(input);
    }

    @Override
    public final String describe() {
        return step.describe();
    }
}
