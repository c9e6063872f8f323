package io.dstream.internal.spill;

import io.dstream.Schema;
import java.util.BitSet;

/** Which columns of a schema records hold. Segment numbers, if any, are always among them. */
public final class RowLayout {
    private final Schema schema;
    private final int[] positions;

    public RowLayout(Schema schema, BitSet columns) {
        BitSet stored = columns.get(0, schema.size());
        stored.set(schema.size(), schema.isSegmented());
        this.schema = schema;
        this.positions = stored.stream().toArray();
    }

    Schema schema() {
        return schema;
    }

    int[] positions() {
        return positions;
    }
}
