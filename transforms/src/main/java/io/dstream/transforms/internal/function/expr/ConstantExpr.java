package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.RowException;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The same value in every row, held once, as a column of one row. */
public record ConstantExpr(Column column) implements BoundExpr {
    public static ConstantExpr nullOf(Type type) {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        buffer.appendNull();
        return new ConstantExpr(buffer.column());
    }

    public static ConstantExpr emptyList(Type type) {
        ListColumnBuffer buffer = new ListColumnBuffer(type);
        buffer.finishRow();
        return new ConstantExpr(buffer.column());
    }

    /** Takes the value of a literal. A null is text until something beside it gives it another type. */
    public static ConstantExpr of(@Nullable Object value) {
        Type type = Type.STRING;
        if (value instanceof Boolean) {
            type = Type.BOOL;
        } else if (value instanceof Long) {
            type = Type.INT64;
        } else if (value instanceof BigInteger) {
            type = Type.UINT64;
        } else if (value instanceof Double || value instanceof BigDecimal) {
            type = Type.FLOAT64;
        }
        return value == null ? nullOf(type) : new ConstantExpr(Column.of(type, value));
    }

    /** Returns the value of an expression if its arguments are all constants, and otherwise the expression. */
    static BoundExpr fold(BoundExpr bound, BoundExpr[] arguments) {
        for (BoundExpr argument : arguments) {
            if (!(argument instanceof ConstantExpr)) {
                return bound;
            }
        }
        try {
            return new ConstantExpr(
                    bound.evaluate(new EvalScope("a constant", null)).column());
        } catch (RowException failure) {
            // A guard may yet keep every row from it.
            return bound;
        }
    }

    public boolean isNull() {
        return column.isNull(0);
    }

    /** Tells whether this is a value of a type that is not nested, and so is told from others of it by its bits or bytes. */
    public boolean isPlainValueOf(Type type) {
        return !isNull() && !type.isNested() && type().equals(type);
    }

    public ValueVector values() {
        return ValueVector.repeating(column);
    }

    @Override
    public Type type() {
        return column.type();
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        return values();
    }

    @Override
    public boolean canFail() {
        return false;
    }
}
