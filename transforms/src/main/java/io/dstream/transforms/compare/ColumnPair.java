package io.dstream.transforms.compare;

import io.dstream.Chunk;

/** A column that both tables have, at one position in the chunks that {@link Columns#project} makes of either. */
record ColumnPair(String name, int position, Equality equality) {
    boolean isEqual(Chunk left, int leftRow, Chunk right, int rightRow) {
        return equality.holds(left.column(position), leftRow, right.column(position), rightRow);
    }
}
