package io.dstream.sources.xlsx.internal;

import io.dstream.Type;

/** What a cell holds. Any value but text is kept as a long: as a column of its type stores it, or as the bits of a float. */
enum CellKind {
    TEXT(Type.STRING),
    INTEGER(Type.INT64),
    FLOAT(Type.FLOAT64),
    BOOL(Type.BOOL),
    DATE(Type.DATE),
    TIMESTAMP(Type.TIMESTAMP),
    INSTANT(Type.INSTANT),
    TIME(Type.TIME),
    DURATION(Type.DURATION);

    @SuppressWarnings("ImmutableEnumChecker")
    final Type type;

    CellKind(Type type) {
        this.type = type;
    }

    /** Returns the kind that holds the values of both, which is text if no other does. */
    CellKind with(CellKind other) {
        return other.widened() == this || other == this ? this : widened() == other ? other : TEXT;
    }

    private CellKind widened() {
        return switch (this) {
            case INTEGER -> FLOAT;
            case DATE -> TIMESTAMP;
            case TIME -> DURATION;
            default -> this;
        };
    }
}
