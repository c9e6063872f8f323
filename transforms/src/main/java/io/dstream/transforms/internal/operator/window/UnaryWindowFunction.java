package io.dstream.transforms.internal.operator.window;

import io.dstream.Type;
import java.util.List;

/** A function of one column, with one result. */
public abstract class UnaryWindowFunction implements WindowFunction {
    public final int position;
    public final Type type;

    public UnaryWindowFunction(int position, Type result) {
        this.position = position;
        this.type = result;
    }

    @Override
    public final List<Type> types() {
        return List.of(type);
    }

    @Override
    public ColumnSubset reads() {
        return ColumnSubset.of(position);
    }
}
