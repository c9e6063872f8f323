package io.dstream.transforms.internal.function.user;

import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.expr.Arguments;
import io.dstream.expr.UserFunction;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Shows a user's code one row of some vectors at a time. */
public final class ArgumentRow implements Arguments {
    private final UserFunction function;
    private final ValueVector[] values;
    private final boolean[] isLong;
    private int row;

    public ArgumentRow(UserFunction function) {
        this.function = function;
        this.values = new ValueVector[function.parameters().size()];
        this.isLong = new boolean[values.length];
        for (int index = 0; index < values.length; index++) {
            Type type = function.parameters().get(index);
            isLong[index] = type.isInteger() && !TypeRules.isUint64(type);
        }
    }

    public int size() {
        return values.length;
    }

    public void set(int index, ValueVector vector) {
        values[index] = vector;
    }

    /** Moves to a row, and returns itself. */
    public ArgumentRow at(int next) {
        row = next;
        return this;
    }

    int row() {
        return row;
    }

    public boolean hasNull() {
        for (ValueVector value : values) {
            if (value.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public double getDouble(int index) {
        if (values[index].column() instanceof DoubleColumn floats) {
            return floats.raw(row & values[index].rowMask());
        }
        throw misread(index, "getDouble");
    }

    @Override
    public long getLong(int index) {
        if (isLong[index] && values[index].column() instanceof LongColumn longs) {
            return longs.raw(row & values[index].rowMask());
        }
        throw misread(index, "getLong");
    }

    @Override
    public boolean getBoolean(int index) {
        if (values[index].type().kind() == Type.Kind.BOOL) {
            return values[index].longAt(row) != 0;
        }
        throw misread(index, "getBoolean");
    }

    @Override
    public String getString(int index) {
        if (TypeRules.isText(values[index].type())) {
            return values[index].text(row);
        }
        throw misread(index, "getString");
    }

    @Override
    public ByteBuffer getBytes(int index) {
        ValueVector value = values[index];
        if (TypeRules.isText(value.type()) || TypeRules.isBinary(value.type())) {
            return ByteBuffer.wrap(value.bytes())
                    .slice(value.start(row), value.length(row))
                    .asReadOnlyBuffer();
        }
        throw misread(index, "getBytes");
    }

    @Override
    public Object getObject(int index) {
        return Objects.requireNonNull(values[index].column().getObject(row & values[index].rowMask()));
    }

    private IllegalArgumentException misread(int index, String method) {
        return new IllegalArgumentException(method + " cannot read argument " + index + " of " + function + ".");
    }

    /** Returns the call with its values, for a message. */
    public String describe() {
        List<String> shown = new ArrayList<>();
        for (ValueVector value : values) {
            shown.add(value.shown(row));
        }
        return function.name() + "(" + String.join(", ", shown) + ")";
    }
}
