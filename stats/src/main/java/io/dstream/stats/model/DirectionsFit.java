package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.stats.internal.reduce.SupervisedAnalysis;
import java.io.Serializable;
import java.util.List;

/**
 * A fitted {@link Sir} or {@link Doc}.
 *
 * @param columns the names of those that were analyzed
 * @param directions any direction of the means, and then the others by the size of their eigenvalues
 * @param rows how many were used
 * @param rowsLeftOut how many had a missing value
 * @param reduction the step that gives all scores of new rows, which can be saved
 */
public record DirectionsFit(
        List<String> columns, List<Direction> directions, long rows, long rowsLeftOut, Reduction reduction)
        implements Serializable {
    /**
     * One direction.
     *
     * @param name that of its score, such as {@code sir1}
     * @param eigenvalue how much the groups differ along it, or NaN for the direction of the means
     * @param loadings its weight for each column
     */
    public record Direction(String name, double eigenvalue, List<Double> loadings) implements Serializable {}

    /** Returns a table of {@code direction, eigenvalue}, and the loading of each column. */
    public DataFrame table() {
        return SupervisedAnalysis.layout(columns).table(directions);
    }

    /** Returns the step that appends each row's scores along the first directions. */
    public Reduction scores(int count) {
        return reduction.first(count);
    }
}
