package io.dstream.stats.internal.formula;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column or a call in a formula.
 *
 * @param label what the columns of a design call it
 * @param value how it is computed
 * @param isFactor whether it is made of levels whatever its type, as text and bools always are
 * @param reference the level that the others are compared with, unless that is the first
 */
public record Variable(
        String label,
        Expr value,
        boolean isFactor,
        @Nullable String reference) implements Serializable {
    private static final Pattern OPERATOR = Pattern.compile("(?i)[-()+*/=<>\"]|^not | (is|and|or|like) ");

    /** Returns a variable whose type decides whether it has levels. */
    public static Variable of(String label, Expr value) {
        return new Variable(label, value, false, null);
    }

    /** Returns the column with this name or, if there is none, the expression with this text. */
    public static Variable named(String text, Schema schema) {
        boolean isColumn = schema.find(text) >= 0 || !OPERATOR.matcher(text).find();
        return of(text, isColumn ? Expr.col(text) : Expr.parse(text));
    }

    /** Fits the computation of the values to a table. */
    public Evaluator evaluator(Schema schema) {
        return Evaluator.of(new Assignment(label, value), schema);
    }

    /** Tells whether the values in a table are levels rather than numbers. */
    public boolean hasLevels(Schema schema) {
        Type type = evaluator(schema).field().type();
        return isFactor || type.equals(Type.STRING) || type.equals(Type.BOOL);
    }

    /** Returns what is equal for all ways to write this variable. */
    Variable unlabelled() {
        return new Variable("", value, isFactor, reference);
    }
}
