package io.dstream.stats.formula;

import io.dstream.Source;
import io.dstream.stats.internal.design.FitDesignStep;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * A formula fitted to the levels of a table. As a step, it replaces the columns of that table, or of any with the same
 * variables, by the design matrix.
 *
 * <p>Rows are kept: a missing value gives nulls in the columns that use it. A level that the fit never saw is an error.
 */
public interface Design extends Step {
    /** The most columns in a design, and so the most terms and levels. */
    int MAX_COLUMNS = 5000;

    /** Finds the levels in a table, by one pass if there are any. A response or an offset gives no column. */
    static Design fit(String formula, Source table) {
        return new FitDesignStep(new Formula(formula)).after(table);
    }

    /** Returns the step that fits a design to its own input, in one remembered pass, and then applies it. */
    static Step of(String formula) {
        return new FitDesignStep(new Formula(formula));
    }

    /** Returns the number of columns. */
    int size();

    /** Returns the names of the columns, such as {@code (Intercept)}, {@code g[b]} and {@code g[b]:x}. */
    List<String> names();

    /** Tells whether the first column is the intercept. */
    boolean hasIntercept();
}
