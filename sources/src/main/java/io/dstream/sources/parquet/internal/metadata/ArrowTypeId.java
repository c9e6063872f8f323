package io.dstream.sources.parquet.internal.metadata;

/** The numbers by which a schema in Arrow's format names its types. It is public only for the writer. */
public enum ArrowTypeId {
    /** Any type that Parquet's own annotations tell well enough, and that dstream does not write. */
    OTHER(0),
    INT(2),
    FLOATING_POINT(3),
    BINARY(4),
    UTF8(5),
    BOOL(6),
    DECIMAL(7),
    DATE(8),
    /** Times of day. */
    TIME(9),
    /** Timestamps and instants. */
    TIMESTAMP(10),
    LIST(12),
    /** Records. */
    STRUCT(13),
    DURATION(18);

    private final int number;

    ArrowTypeId(int number) {
        this.number = number;
    }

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
