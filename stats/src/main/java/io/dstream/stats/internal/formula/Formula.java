package io.dstream.stats.internal.formula;

import io.dstream.Schema;
import java.io.Serializable;
import java.util.BitSet;

/**
 * A model formula as in R, such as {@code y ~ a + b * c}, {@code log(y) ~ (a + b)^2 - 1} or {@code ~ g:x}.
 *
 * @param text the formula, whose syntax is checked at once
 */
public record Formula(String text) implements Serializable {
    /** Checks the syntax. */
    public Formula {
        new FormulaParser(text, null, new BitSet()).parse();
    }

    /** Tells whether anything stands before the tilde. */
    public boolean hasResponse() {
        return !text.strip().startsWith("~");
    }

    /** Expands the formula for a table. A dot in it leaves out the response and the columns at the given positions. */
    public ModelTerms terms(Schema schema, BitSet takenColumns) {
        return new FormulaParser(text, schema, takenColumns).parse();
    }

    @Override
    public String toString() {
        return text;
    }
}
