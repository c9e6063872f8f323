package io.dstream.stats.internal.fit;

import io.dstream.Schema;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.model.Cox;
import io.dstream.stats.model.Glm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Glm} and a {@link Cox} model share.
 *
 * @param formula the terms
 * @param weights a column or an expression, if any
 * @param offset a column or an expression, if any
 */
public record RegressionOptions(
        Formula formula, @Nullable String weights, @Nullable String offset) implements Serializable {
    public RegressionOptions withWeights(String column) {
        return new RegressionOptions(formula, column, offset);
    }

    public RegressionOptions withOffset(String column) {
        return new RegressionOptions(formula, weights, column);
    }

    /** Expands the formula. Its dot leaves out the columns of the weights and the offset, and those given. */
    public ModelTerms terms(Schema schema, BitSet outcome) {
        BitSet taken = (BitSet) outcome.clone();
        for (String text : Arrays.asList(weights, offset)) {
            if (text != null) {
                taken.or(Variable.named(text, schema).evaluator(schema).reads());
            }
        }
        return formula.terms(schema, taken);
    }

    /** Returns the sum of the option's offset and the formula's, or null if there are none. */
    @Nullable
    Variable totalOffset(ModelTerms terms, Schema schema) {
        List<Variable> all = new ArrayList<>(terms.offsets());
        if (offset != null) {
            all.add(Variable.named(offset, schema));
        }
        return all.stream()
                .reduce((left, right) -> Variable.of(
                        left.label() + " + " + right.label(), left.value().plus(right.value())))
                .orElse(null);
    }

    public String describe() {
        return formula + (weights == null ? "" : ", weights " + weights) + (offset == null ? "" : ", offset " + offset);
    }
}
