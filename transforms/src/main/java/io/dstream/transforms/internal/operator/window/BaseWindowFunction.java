package io.dstream.transforms.internal.operator.window;

import io.dstream.Type;
import java.util.List;

/** A window function that is told its types and the columns that it reads. */
public abstract class BaseWindowFunction implements WindowFunction {
    private final List<Type> types;
    private final ColumnSubset reads;

    protected BaseWindowFunction(List<Type> types, ColumnSubset reads) {
        this.types = types;
        this.reads = reads;
    }

    @Override
    public final List<Type> types() {
        return types;
    }

    @Override
    public final ColumnSubset reads() {
        return reads;
    }
}
