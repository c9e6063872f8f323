package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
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

    public boolean isNull() {
        return column.isNull(0);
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
