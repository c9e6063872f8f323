package io.dstream.stats.model;

import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.SirAnalysis;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.List;

/**
 * A sliced inverse regression, yet to be fitted: the directions along which the mean of some columns moves most with a response.
 * Immutable. As a step, it gives {@link DirectionsFit#table}.
 */
public final class Sir extends DimensionReduction<DirectionsFit> {
    private static final long serialVersionUID = 1;
    private static final int SLICES = 10;

    private final SirAnalysis options;

    private Sir(SirAnalysis options, List<FitListener<DirectionsFit>> listeners) {
        super(new AnalysisStep<>(options, listeners));
        this.options = options;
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
}
