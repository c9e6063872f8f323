package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.stats.internal.reduce.PcaOptions;
import java.io.Serializable;
import java.util.List;

/**
 * A fitted {@link Pca}.
 *
 * @param columns the names of those that were analyzed
 * @param means what is subtracted from each
 * @param scales what each is then divided by
 * @param components those with more variance first
 * @param rows how many were used
 * @param rowsLeftOut how many had a missing value
 * @param reduction the step that gives all scores of new rows, which can be saved
 */
public record PcaFit(
        List<String> columns,
        List<Double> means,
        List<Double> scales,
        List<Component> components,
        long rows,
        long rowsLeftOut,
        Reduction reduction)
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

    /** Returns a table of {@code component, std_dev, variance_share, cumulative_share}, and the loading of each column. */
    public DataFrame table() {
        return PcaOptions.layout(columns).table(components);
    }

    /** Returns the step that appends each row's scores on the first components, which are null if it lacks a value. */
    public Reduction scores(int count) {

        return reduction.first(count);
    }
}
