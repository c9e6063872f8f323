package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.FitAndScoreStep;
import io.dstream.stats.internal.reduce.SirAnalysis;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * A sliced inverse regression, yet to be fitted: the directions along which the mean of some columns moves most with a response.
 * Immutable. As a step, it gives {@link DirectionsFit#table}.
 */
public final class Sir implements InputAwareStep {
    private static final long serialVersionUID = 1;
    private static final int SLICES = 10;

    private final SirAnalysis options;
    private final AnalysisStep<DirectionsFit> step;

    private Sir(SirAnalysis options, List<FitListener<DirectionsFit>> listeners) {
        this.options = options;
        this.step = new AnalysisStep<>(options, listeners);
    }

    /** Returns the analysis of columns of numbers. A response of text or bools has a slice for each level. */
    public static Sir of(String response, String... columns) {
        return new Sir(new SirAnalysis(response, ColumnNames.atLeastOne("sir", List.of(columns)), SLICES), List.of());
    }

    /** Cuts a response of numbers into other than 10 slices of about equal size. Equal values stay together. */
    public Sir slices(int count) {
        return new Sir(new SirAnalysis(options.response(), options.columns(), count), step.listeners());
    }

    /** Returns this analysis as a step that also hands its result to a listener. */
    public Sir onFit(FitListener<DirectionsFit> listener) {
        return new Sir(options, step.with(listener));
    }

    /** Returns the step that fits in one pass, and then appends the first scores to the same rows. */
    public Step scores(int count) {
        return new FitAndScoreStep<>(step, count);
    }

    /** Finds the directions in a table or, after a {@code split}, in its training part. */
    public DirectionsFit fit(Source table) {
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
