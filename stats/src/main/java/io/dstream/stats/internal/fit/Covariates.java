package io.dstream.stats.internal.fit;

import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The right side of a regression as columns of its cache: any weights, any offset, and then the variables of the terms. */
public final class Covariates {
    private static final int ABSENT = -1;
    private static final double[] ZEROS = new double[RowCache.STRIP_ROWS];
    private static final double[] ONES =
            DoubleStream.generate(() -> 1).limit(RowCache.STRIP_ROWS).toArray();

    /** The square matrices that a fit holds at once. */
    private static final int MATRICES = 10;

    private final ModelTerms terms;
    private final CompleteCases rows;
    private final @Nullable Expr offset;
    private final int weightColumn;
    private final int offsetColumn;
    private final int firstVariable;
    private final List<CachedLevels> levels = new ArrayList<>();

    /** The design that was made last, by its levels. The groups of a table mostly have the same ones. */
    private final Map<Map<Integer, List<String>>, DesignMatrix> lastDesign;

    /** Adds its columns after those of the outcome. */
    public Covariates(ModelTerms terms, RegressionOptions options, Schema schema, CompleteCases rows) {
        this.terms = terms;
        this.rows = rows;
        this.lastDesign = new HashMap<>();
        String weights = options.weights();
        this.weightColumn = weights == null
                ? ABSENT
                : rows.addWeights(VariableReader.ofNumbers(Variable.named(weights, schema), schema));
        Variable total = options.totalOffset(terms, schema);
        this.offset = total == null ? null : total.value();
        this.offsetColumn =
                total == null ? ABSENT : rows.add(VariableReader.ofNumbers(total, schema), ValueDomain.FINITE);
        this.firstVariable = rows.size();
        terms.variables().forEach(variable -> rows.add(VariableReader.learning(variable, schema), ValueDomain.FINITE));
    }

    /** Takes other rows with the same variables. */
    public Covariates(Covariates like, CompleteCases rows) {
        this.terms = like.terms;
        this.rows = rows;
        this.lastDesign = like.lastDesign;
        this.offset = like.offset;
        this.weightColumn = like.weightColumn;
        this.offsetColumn = like.offsetColumn;
        this.firstVariable = like.firstVariable;
    }

    /** Returns the design, once the rows are cached. */
    public DesignMatrix design(MemoryBudget budget) {
        Map<Integer, List<String>> texts = new HashMap<>();
        for (int column = firstVariable; column < rows.size(); column++) {
            CachedLevels used = rows.levels(column);
            if (used != null) {
                levels.add(used);
                texts.put(column - firstVariable, used.texts());
            }
        }
        DesignMatrix design = lastDesign.get(texts);
        if (design == null) {
            design = DesignMatrix.of(terms, texts);
            lastDesign.clear();
            lastDesign.put(texts, design);
        }
        requireRoom(design.size(), budget);
        return design;
    }

    /** Throws unless the matrices of so many terms fit. They may take the rings' shares too, which are idle by then. */
    public static void requireRoom(int terms, MemoryBudget budget) {
        long share = 3 * budget.step();
        if (matrixBytes(terms) > share) {
            throw budget.exceeded("A model of " + terms + " terms", share, "Use fewer terms or levels");
        }
    }

    public static long matrixBytes(int terms) {
        return (long) MATRICES * Double.BYTES * terms * terms;
    }

    public @Nullable Expr offset() {
        return offset;
    }

    /** Returns the number of cached columns before the variables, which is all that a model with no terms reads. */
    public int leadingColumns() {
        return firstVariable;
    }

    public double[] weights(double[][] columns) {
        return weightColumn == ABSENT ? ONES : columns[weightColumn];
    }

    public double meanWeight(RowCache cache) {
        return weightColumn == ABSENT
                ? 1
                : cache.sum(leadingColumns(), (columns, count) -> VectorMath.sum(weights(columns), count))
                        / (double) cache.rows();
    }

    public double[] offsets(double[][] columns) {
        return offsetColumn == ABSENT ? ZEROS : columns[offsetColumn];
    }

    /** Returns the cached columns of the variables that are numbers. */
    int[] numericColumns() {
        return IntStream.range(firstVariable, rows.size())
                .filter(column -> rows.levels(column) == null)
                .toArray();
    }

    /** Computes the columns of a design from a strip of the cache. */
    public void expand(DesignMatrix design, double[][] columns, int count, double[][] out) {
        for (CachedLevels used : levels) {
            used.renumber(columns, count);
        }
        double[][] variables = Arrays.copyOfRange(columns, firstVariable, columns.length);
        for (int column = 0; column < design.size(); column++) {
            design.compute(column, variables, count, out[column]);
        }
    }
}
