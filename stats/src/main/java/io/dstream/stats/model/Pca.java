package io.dstream.stats.model;

import io.dstream.stats.internal.reduce.AnalysisStep;
import io.dstream.stats.internal.reduce.PcaOptions;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.List;

/**
 * A principal component analysis of columns of numbers, yet to be fitted. They are always centered. Immutable.
 *
 * <p>As a step, it gives {@link PcaFit#table}. It reads its input once, and holds only matrices of columns by columns.
 */
public final class Pca extends DimensionReduction<PcaFit> {
    private static final long serialVersionUID = 1;

    private final PcaOptions options;

    private Pca(PcaOptions options, List<FitListener<PcaFit>> listeners) {
        super(new AnalysisStep<>(options, listeners));
        this.options = options;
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
}
