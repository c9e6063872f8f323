package io.dstream.sources.parquet.internal.scan;

import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.Map;
import java.util.Objects;

/**
 * The same rows of every leaf that is read as a stream.
 *
 * @param slices the rows of each such leaf, by its index
 */
record LeafSlices(ParquetInput file, ScanMemory memory, Map<Integer, LeafBatch.Slice> slices, int rows) {
    /** Returns the rows of the first leaf at or below a node. */
    LeafBatch.Slice slice(SchemaNode node) {
        return Objects.requireNonNull(slices.get(node.leaves().get(0).index()));
    }
}
