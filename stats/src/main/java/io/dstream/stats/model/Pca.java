package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.fit.FitStage;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.pca.FitAndScoreStep;
import io.dstream.stats.internal.pca.PcaOptions;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * A principal component analysis of columns of numbers, yet to be fitted. They are always centered. Immutable.
 *
 * <p>As a step, it gives {@link PcaFit#table}. It reads its input once, and holds only matrices of columns by columns.
 */
public final class Pca implements Step {
    private static final long serialVersionUID = 1;

    private final PcaOptions options;

    private Pca(List<String> columns, boolean scales) {
        this.options = new PcaOptions(List.copyOf(columns), scales);
    }

    /** Returns the analysis of some columns. */
    public static Pca of(String... columns) {
        return new Pca(ColumnNames.atLeastOne("pca", List.of(columns)), false);
    }

    /** Returns the analysis of the columns divided by their standard deviations, and so of their correlations. */
    public Pca scaled() {
        return new Pca(options.columns(), true);
    }

    /** Returns the step that fits in one pass, and then appends {@link PcaFit#scores} to the same rows. */
    public Step scores(int count) {
        return new FitAndScoreStep(options, count);
    }

    /** Finds the components. */
    public PcaFit fit(Source table) {
        return Fitter.fit(table, options::fitter);
    }

    @Override
    public Stage plan(Schema input) {
        return new FitStage<>(PcaFit.layout(options.names(input)).schema(), () -> options.fitter(input), PcaFit::table);
    }

    @Override
    public String describe() {
        return options.describe();
    }
}
