package io.dstream.transforms.window;

import io.dstream.Type;
import io.dstream.transforms.step.ColumnNames;
import java.util.BitSet;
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
    public BitSet reads() {
        return ColumnNames.union(new BitSet(), position);
    }
}
