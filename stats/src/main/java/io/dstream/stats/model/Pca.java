package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.FitAndScoreStep;
import io.dstream.stats.internal.reduce.PcaOptions;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * A principal component analysis of columns of numbers, yet to be fitted. They are always centered. Immutable.
 *
 * <p>As a step, it gives {@link PcaFit#table}. It reads its input once, and holds only matrices of columns by columns.
 */
public final class Pca implements InputAwareStep {
    private static final long serialVersionUID = 1;

    private final PcaOptions options;
    private final AnalysisStep<PcaFit> step;

    private Pca(PcaOptions options, List<FitListener<PcaFit>> listeners) {
        this.options = options;
        this.step = new AnalysisStep<>(options, listeners);
    }

    /** Returns the analysis of some columns. */
    public static Pca of(String... columns) {
        return new Pca(new PcaOptions(ColumnNames.atLeastOne("pca", List.of(columns)), false), List.of());
    }

    /** Returns the analysis of the columns divided by their standard deviations, and so of their correlations. */
    public Pca scaled() {
        return new Pca(new PcaOptions(options.columns(), true), step.listeners());
    }

    /** Returns this analysis as a step that also hands its result to a listener. */
    public Pca onFit(FitListener<PcaFit> listener) {
        return new Pca(options, step.with(listener));
    }

    /** Returns the step that fits in one pass, and then appends the first scores to the same rows. */
    public Step scores(int count) {
        return new FitAndScoreStep<>(step, count);
    }

    /** Finds the directions in a table or, after a {@code split}, in its training part. */
    public PcaFit fit(Source table) {
        return step.fit(table);
    }

    @Override
    public Stage plan(Schema input) {
        return step.plan(input);
    }

    @Override
    public Step following(Pipeline input) {
        return step.following(input);
    }

    @Override
    public String describe() {
        return step.describe();
    }
}
