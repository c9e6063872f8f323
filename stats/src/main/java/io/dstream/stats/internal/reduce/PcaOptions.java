package io.dstream.stats.internal.reduce;

import io.dstream.DataFrame;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.ResultTable;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.model.PcaFit;
import io.dstream.stats.model.Reduction;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.List;
import java.util.stream.IntStream;

/** The columns to analyze, as the user named them, and whether each is divided by its standard deviation. */
public record PcaOptions(List<String> columns, boolean scales) implements Analysis<PcaFit> {
    public static ResultTable<PcaFit.Component> layout(List<String> columns) {
        ResultTable<PcaFit.Component> layout = new ResultTable<PcaFit.Component>()
                .add("component", Type.STRING, PcaFit.Component::name)
                .add("std_dev", Type.FLOAT64, PcaFit.Component::stdDev)
                .add("variance_share", Type.FLOAT64, PcaFit.Component::share)
                .add("cumulative_share", Type.FLOAT64, PcaFit.Component::cumulativeShare);
        return Loadings.addColumns(layout, columns, PcaFit.Component::loadings);
    }

    static String componentName(int index) {
        return "pc" + (index + 1);
    }

    @Override
    public List<String> names(Schema input) {
        return ColumnNames.exact(input, columns);
    }

    @Override
    public Fitter<PcaFit> fitter(EarlierSteps earlier) {
        return new PcaFitter(names(earlier.schema()), scales, earlier);
    }

    @Override
    public Schema tableSchema(Schema input) {
        return layout(names(input)).schema();
    }

    @Override
    public DataFrame table(PcaFit fit) {
        return fit.table();
    }

    @Override
    public Reduction reduction(PcaFit fit) {
        return fit.reduction();
    }

    @Override
    public List<String> scoreNames(Schema input) {
        return IntStream.range(0, names(input).size())
                .mapToObj(PcaOptions::componentName)
                .toList();
    }

    @Override
    public String describe() {
        return (scales ? "pca of scaled " : "pca of ") + String.join(", ", columns);
    }
}
