package io.dstream.transforms.window;

import io.dstream.Type;
import java.util.List;

/** A function of one column, with one result. */
abstract class OfColumn implements GroupFunction {
    final int position;
    final Type type;

    OfColumn(int position, Type result) {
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
