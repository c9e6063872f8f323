package io.dstream.stats.model;

import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.DocAnalysis;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.List;

/**
 * A difference of covariances, yet to be fitted: the direction in which the means of two groups differ, and those in which their
 * spreads differ most. Immutable. As a step, it gives {@link DirectionsFit#table}.
 */
public final class Doc extends DimensionReduction<DirectionsFit> {
    private static final long serialVersionUID = 1;

    private final DocAnalysis options;

    private Doc(DocAnalysis options, List<FitListener<DirectionsFit>> listeners) {
        super(new AnalysisStep<>(options, listeners));
        this.options = options;
    }

    /** Returns the analysis of columns of numbers, by a response with two values. Differences are the greater's less the lesser's. */
    public static Doc of(String response, String... columns) {
        return new Doc(new DocAnalysis(response, ColumnNames.atLeastOne("doc", List.of(columns))), List.of());
    }

    /** Returns this analysis as a step that also hands its result to a listener. */
    public Doc onFit(FitListener<DirectionsFit> listener) {
        return new Doc(options, step.with(listener));
    }
}
