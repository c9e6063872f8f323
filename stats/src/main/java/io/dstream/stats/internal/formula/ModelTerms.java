package io.dstream.stats.internal.formula;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A formula with its operators worked out.
 *
 * @param response what stands before the tilde, if anything
 * @param variables those that the terms use, in the order in which the formula first names them
 * @param products each term as the indexes of its variables, those with fewer first
 * @param hasIntercept whether there is a column of ones
 * @param offsets what is added to the linear predictor with no coefficient
 */
public record ModelTerms(
        @Nullable Variable response,
        List<Variable> variables,
        List<BitSet> products,
        boolean hasIntercept,
        List<Variable> offsets) {

    /** Returns the same terms with an intercept. */
    public ModelTerms withIntercept() {
        return new ModelTerms(response, variables, products, true, offsets);
    }
}
