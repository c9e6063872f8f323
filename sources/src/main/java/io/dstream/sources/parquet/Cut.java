package io.dstream.sources.parquet;

import java.util.Map;
import java.util.Objects;

/**
 * The same rows of every leaf in use.
 *
 * @param columns the columns in use, by their position in the file
 * @param slices the rows of each leaf in use, by its index
 */
record Cut(OpenFile file, Memory memory, Map<Integer, Node> columns, Map<Integer, Piece.Slice> slices, int rows) {
    /** Returns the rows of the first leaf at or below a node. */
    Piece.Slice slice(Node node) {
        return Objects.requireNonNull(slices.get(node.leaves().get(0).index()));
    }
}
