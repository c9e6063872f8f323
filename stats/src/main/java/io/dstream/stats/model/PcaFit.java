package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.stats.internal.fit.ResultTable;
import io.dstream.stats.internal.pca.PcaScoresStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A fitted {@link Pca}.
 *
 * @param columns the names of those that were analyzed
 * @param means what is subtracted from each
 * @param scales what each is then divided by
 * @param components those with more variance first
 * @param rows how many were used
 * @param rowsLeftOut how many had a missing value
 */
public record PcaFit(
        List<String> columns,
        List<Double> means,
        List<Double> scales,
        List<Component> components,
        long rows,
        long rowsLeftOut)
        implements Serializable {

    /**
     * One principal component.
     *
     * @param name {@code pc1}, {@code pc2} and so on
     * @param stdDev the standard deviation along it
     * @param share its share of all variance
     * @param cumulativeShare that of it and all before it
     * @param loadings its weight for each column, of which the largest is positive
     */
    public record Component(String name, double stdDev, double share, double cumulativeShare, List<Double> loadings)
            implements Serializable {}

    static ResultTable<Component> layout(List<String> columns) {
        ResultTable<Component> layout = new ResultTable<Component>()
                .add("component", Type.STRING, Component::name)
                .add("std_dev", Type.FLOAT64, Component::stdDev)
                .add("variance_share", Type.FLOAT64, Component::share)
                .add("cumulative_share", Type.FLOAT64, Component::cumulativeShare);
        IntStream.range(0, columns.size())
                .forEach(index -> layout.add(
                        columns.get(index),
                        Type.FLOAT64,
                        component -> component.loadings().get(index)));
        return layout;
    }

    /** Returns a table of {@code component, std_dev, variance_share, cumulative_share}, and the loading of each column. */
    public DataFrame table() {
        return layout(columns).table(components);
    }

    /** Returns the step that appends each row's scores on the first components, which are null if it lacks a value. */
    public Step scores(int count) {

        return new PcaScoresStep(this, count);
    }
}
