package io.dstream.sources.packed.internal;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.List;

/** Doubles in row-major order, wherever they lie. */
public interface PackedMatrix {
    static Schema schemaOf(List<String> names) {
        return Schema.of(
                names.stream().map(name -> new Field(name, Type.FLOAT64)).toList());
    }

    Schema schema();

    long rows();

    /** Tells whether a plain NaN is known to stand for a null, as it does in an array that the caller hands over. */
    default boolean keepsNaN() {
        return true;
    }

    Pass open(Run run);

    /** One reading of the rows, in order. */
    interface Pass {
        /** Copies rows, end to end, to the start of an array. */
        void read(long first, int count, double[] into);

        default void close() {}
    }
}
