package io.dstream.stats.model;

import io.dstream.Budget;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.stats.formula.Design;
import io.dstream.stats.formula.Terms;
import io.dstream.stats.formula.Variable;
import io.dstream.stats.formula.VariableReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The right side of a regression as columns of its cache: any weights, any offset, and then the variables of the terms. */
final class Covariates {
    private static final int ABSENT = -1;
    private static final double[] ZEROS = new double[RowCache.STRIP_ROWS];
    private static final double[] ONES =
            DoubleStream.generate(() -> 1).limit(RowCache.STRIP_ROWS).toArray();

    /** The square matrices that a fit holds at once. */
    private static final int MATRICES = 10;

    private final Terms terms;
    private final CompleteRows rows;
    private final @Nullable Expr offset;
    private final int weightColumn;
    private final int offsetColumn;
    private final int firstVariable;
    private final List<UsedLevels> levels = new ArrayList<>();

    /** Adds its columns after those of the outcome. */
    Covariates(Terms terms, RegressionOptions options, Schema schema, CompleteRows rows) {
        this.terms = terms;
        this.rows = rows;
        String weights = options.weights();
        this.weightColumn = weights == null
                ? ABSENT
                : rows.addWeights(VariableReader.ofNumbers(Variable.named(weights, schema), schema));
        Variable total = options.totalOffset(terms, schema);
        this.offset = total == null ? null : total.value();
        this.offsetColumn = total == null ? ABSENT : rows.add(VariableReader.ofNumbers(total, schema), Allowed.FINITE);
        this.firstVariable = rows.size();
        terms.variables().forEach(variable -> rows.add(VariableReader.learning(variable, schema), Allowed.FINITE));
    }

    /** Returns the design, once the rows are cached. */
    Design design(Budget budget) {
        Map<Integer, List<String>> texts = new HashMap<>();
        for (int column = firstVariable; column < rows.size(); column++) {
            UsedLevels used = rows.levels(column);
            if (used != null) {
                levels.add(used);
                texts.put(column - firstVariable, used.texts());
            }
        }
        Design design = Design.of(terms, texts);
        requireRoom(design.size(), budget);
        return design;
    }

    /** Throws unless the matrices of so many terms fit. They may take the rings' shares too, which are idle by then. */
    static void requireRoom(int terms, Budget budget) {
        long share = 3 * budget.step();
        if ((long) MATRICES * Double.BYTES * terms * terms > share) {
            throw budget.exceeded("A model of " + terms + " terms", share, "Use fewer terms or levels");
        }
    }

    @Nullable
    Expr offset() {
        return offset;
    }

    /** Returns the number of cached columns before the variables, which is all that a model with no terms reads. */
    int leadingColumns() {
        return firstVariable;
    }

    double[] weights(double[][] columns) {
        return weightColumn == ABSENT ? ONES : columns[weightColumn];
    }

    double meanWeight(RowCache cache) {
        return weightColumn == ABSENT
                ? 1
                : cache.sum(leadingColumns(), (columns, count) -> Vectors.sum(weights(columns), count))
                        / (double) cache.rows();
    }

    double[] offsets(double[][] columns) {
        return offsetColumn == ABSENT ? ZEROS : columns[offsetColumn];
    }

    /** Computes the columns of a design from a strip of the cache. */
    void expand(Design design, double[][] columns, int count, double[][] out) {
        for (UsedLevels used : levels) {
            used.renumber(columns, count);
        }
        double[][] variables = Arrays.copyOfRange(columns, firstVariable, columns.length);
        for (int column = 0; column < design.size(); column++) {
            design.compute(column, variables, count, out[column]);
        }
    }
}
