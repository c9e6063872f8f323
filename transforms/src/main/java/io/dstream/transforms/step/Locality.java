package io.dstream.transforms.step;

import java.util.List;

/**
 * Which rows of its input a step looks at to make a row. It tells where a table may be cut into parts that run apart.
 *
 * @param kind how far it looks
 * @param keys for runs and groups, the columns that their rows share
 */
public record Locality(Kind kind, List<String> keys) {
    /** One row, whatever its position. */
    public static final Locality ROW = new Locality(Kind.ROW, List.of());

    /** The rows of one segment, which is the whole stream if there are none. */
    public static final Locality SEGMENT = new Locality(Kind.SEGMENT, List.of());

    /** Any rows, or their positions in the stream. */
    public static final Locality STREAM = new Locality(Kind.STREAM, List.of());

    /** A locality without its keys. */
    public enum Kind {
        ROW,
        SEGMENT,
        /** Consecutive rows with equal keys, whatever their segments. */
        RUNS,
        /** All rows with equal keys, whatever their segments. */
        GROUPS,
        STREAM
    }
}
