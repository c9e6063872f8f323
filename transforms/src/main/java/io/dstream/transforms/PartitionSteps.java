package io.dstream.transforms;

import io.dstream.Source;
import io.dstream.transforms.partition.Partitions;
import java.util.List;

/** The part of the catalogue of {@link Pipeline} that splits a table into several. */
public interface PartitionSteps extends Source {
    /**
     * Runs the pipeline once, and splits its rows by key into a map of tables, which must be closed. The rows spill, and
     * only the keys are held in memory. Null is a key, and segments end.
     */
    default Partitions partitionBy(String... keys) {
        return Partitions.of(this, List.of(keys));
    }
}
