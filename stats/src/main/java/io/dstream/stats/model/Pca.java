package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.fit.FitStage;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.pca.FitAndScoreStep;
import io.dstream.stats.internal.pca.PcaFitter;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.Arrays;
import java.util.List;

/**
 * A principal component analysis of columns of numbers, yet to be fitted. They are always centered. Immutable.
 *
 * <p>As a step, it gives {@link PcaFit#table}. It reads its input once, and holds only matrices of columns by columns.
 */
public final class Pca implements Step {
    private static final long serialVersionUID = 1;

    private final String[] columns;
    private final boolean scales;

    private Pca(String[] columns, boolean scales) {
        this.columns = columns;
        this.scales = scales;
    }

    /** Returns the analysis of some columns. */
    public static Pca of(String... columns) {
        return new Pca(ColumnNames.atLeastOne("pca", List.of(columns)).toArray(String[]::new), false);
    }

    /** Returns the analysis of the columns divided by their standard deviations, and so of their correlations. */
    public Pca scaled() {
        return new Pca(columns, true);
    }

    /** Returns the step that fits in one pass, and then appends {@link PcaFit#scores} to the same rows. */
    public Step scores(int count) {
        return new FitAndScoreStep(this, count);
    }

    /** Finds the components. */
    public PcaFit fit(Source table) {
        return Fitter.fit(table, this::fitter);
    }

    @Override
    public Stage plan(Schema input) {
        return new FitStage<>(PcaFit.layout(names(input)).schema(), () -> fitter(input), PcaFit::table);
    }

    @Override
    public String describe() {
        return (scales ? "pca of scaled " : "pca of ") + String.join(", ", columns);
    }

    public List<String> names(Schema input) {
        return Arrays.stream(ColumnNames.positions(input, List.of(columns)))
                .distinct()
                .mapToObj(input.names()::get)
                .toList();
    }

    public Fitter<PcaFit> fitter(Schema input) {
        return new PcaFitter(names(input), scales, input);
    }
}
