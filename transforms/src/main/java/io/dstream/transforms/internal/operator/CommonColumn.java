package io.dstream.transforms.internal.operator;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.union.CommonType;

/** Brings a column to the type that it shares with another. A column with no values goes with any. */
public final class CommonColumn {
    private CommonColumn() {}

    /** Returns a column in a type that {@link CommonType} gave, which fails on a value that would change. */
    public static Expr convert(Field field, Type type) {
        Expr column = Expr.col(field.name());
        if (Inference.isUntyped(field)) {
            // It must still be read: should a value turn up, the run is planned again. The cast also fixes its type.
            return column.cast(type);
        }
        return field.type().equals(type)
                ? column
                : Expr.call("coalesce", column, Expr.lit(null).cast(type)).cast(type);
    }
}
