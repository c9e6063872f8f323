package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.DocAnalysis;
import io.dstream.stats.internal.reduce.FitAndScoreStep;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * A difference of covariances, yet to be fitted: the direction in which the means of two groups differ, and those in which their
 * spreads differ most. Immutable. As a step, it gives {@link DirectionsFit#table}.
 */
public final class Doc implements InputAwareStep {
    private static final long serialVersionUID = 1;

    private final DocAnalysis options;
    private final AnalysisStep<DirectionsFit> step;

    private Doc(DocAnalysis options, List<FitListener<DirectionsFit>> listeners) {
        this.options = options;
        this.step = new AnalysisStep<>(options, listeners);
    }

    /** Returns the analysis of columns of numbers, by a response with two values. Differences are the greater's less the lesser's. */
    public static Doc of(String response, String... columns) {
        return new Doc(new DocAnalysis(response, ColumnNames.atLeastOne("doc", List.of(columns))), List.of());
    }

    /** Returns this analysis as a step that also hands its result to a listener. */
    public Doc onFit(FitListener<DirectionsFit> listener) {
        return new Doc(options, step.with(listener));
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
