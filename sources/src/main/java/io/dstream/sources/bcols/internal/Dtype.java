package io.dstream.sources.bcols.internal;

import io.dstream.Type;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How the values of a Bcols column are stored. */
public enum Dtype {
    UINT8(Type.UINT8, 1),
    UINT16(Type.UINT16, 2),
    UINT32(Type.UINT32, 4),
    UINT64(Type.UINT64, 8),
    INT8(Type.INT8, 1),
    INT16(Type.INT16, 2),
    INT32(Type.INT32, 4),
    INT64(Type.INT64, 8),
    FLOAT32(Type.FLOAT32, 4),
    FLOAT64(Type.FLOAT64, 8),
    STRING(Type.STRING, 0),
    UVARINT(Type.UINT64, 0),
    VARINT(Type.INT64, 0);

    @SuppressWarnings("ImmutableEnumChecker") // A Type is immutable.
    private final Type type;

    private final int width;

    Dtype(Type type, int width) {
        this.type = type;
        this.width = width;
    }

    /** Returns the dtype that a type is written as, if Bcols has one. */
    public static Optional<Dtype> of(Type type) {
        return Stream.of(values()).filter(dtype -> dtype.type.equals(type)).findFirst();
    }

    static Optional<Dtype> named(String name) {
        return Stream.of(values())
                .filter(dtype -> dtype.toString().equals(name))
                .findFirst();
    }

    Type type() {
        return type;
    }

    /** Returns the bytes of each value, or 0 if that varies. */
    public int width() {
        return width;
    }

    /** Returns the name in {@code dtypes.json}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
