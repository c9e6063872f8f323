package io.dstream.sources.parquet.internal.metadata;

/** The numbers by which a schema in Arrow's format names its types. It is public only for the writer. */
public enum ArrowTypeId {
    /** Any type that Parquet's own annotations tell well enough, and that dstream does not write. */
    OTHER(0),
    /** Integers. */
    INT(2),
    /** Floats. */
    FLOATING_POINT(3),
    /** Bytes. */
    BINARY(4),
    /** Strings. */
    UTF8(5),
    /** Bools. */
    BOOL(6),
    /** Decimals. */
    DECIMAL(7),
    /** Dates. */
    DATE(8),
    /** Times of day. */
    TIME(9),
    /** Timestamps and instants. */
    TIMESTAMP(10),
    /** Lists. */
    LIST(12),
    /** Records. */
    STRUCT(13),
    /** Durations. */
    DURATION(18);

    private final int number;

    ArrowTypeId(int number) {
        this.number = number;
    }

    /** Returns the number. */
    public int number() {
        return number;
    }

    static ArrowTypeId of(int number) {
        for (ArrowTypeId id : values()) {
            if (id.number == number) {
                return id;
            }
        }
        return OTHER;
    }
}
