package io.dstream.stats.internal.fit;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.model.Cox;
import io.dstream.stats.model.Glm;
import io.dstream.transforms.internal.operator.ColumnNames;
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
 * @param keys the columns whose groups each get a fit, if any
 * @param confidence the level of the intervals
 */
public record RegressionOptions(
        Formula formula, @Nullable String weights, @Nullable String offset, List<String> keys, double confidence)
        implements Serializable {
    public RegressionOptions {
        if (!(confidence > 0 && confidence < 1)) {
            throw new PlanException("The confidence must be between 0 and 1, such as 0.95, not " + confidence + ".");
        }
    }

    public RegressionOptions(Formula formula) {
        this(formula, null, null, List.of(), 0.95);
    }

    public RegressionOptions withKeys(String... columns) {
        return new RegressionOptions(formula, weights, offset, List.of(columns), confidence);
    }

    public RegressionOptions withConfidence(double level) {
        return new RegressionOptions(formula, weights, offset, keys, level);
    }

    /** Throws unless there is one fit for all rows. */
    public void requireNoKeys() {
        if (!keys.isEmpty()) {
            throw new PlanException("The model has a fit for each group, so call fitEach rather than fit.");
        }
    }

    public RegressionOptions withWeights(String column) {
        return new RegressionOptions(formula, column, offset, keys, confidence);
    }

    public RegressionOptions withOffset(String column) {
        return new RegressionOptions(formula, weights, column, keys, confidence);
    }

    /** Expands the formula. Its dot leaves out the columns of the weights, the offset and the keys, and those given. */
    public ModelTerms terms(Schema schema, BitSet outcome) {
        BitSet taken = ColumnNames.union(outcome, ColumnNames.positions(schema, keys));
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
        return formula
                + (weights == null ? "" : ", weights " + weights)
                + (offset == null ? "" : ", offset " + offset)
                + (keys.isEmpty() ? "" : ", by " + String.join(", ", keys));
    }
}
