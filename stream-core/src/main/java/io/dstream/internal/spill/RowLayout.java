package io.dstream.internal.spill;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.row.RowFormat;
import java.util.BitSet;
import java.util.List;

/** What the records of a {@link RowPage} hold: a key, and the columns that cannot be read from it. */
public final class RowLayout {
    public final Schema schema;
    final List<SortKey> keys;

    /** The positions of the columns that follow the key, as {@link RowFormat#column} counts them. */
    final int[] values;

    /** The indexes of the keys from which a column is read. */
    final BitSet decodedKeys = new BitSet();

    /** Keeps some columns of a schema, among which the keys need not be, and its segment numbers if it has any. */
    public RowLayout(Schema schema, BitSet columns, List<SortKey> keys) {
        this.schema = schema;
        this.keys = List.copyOf(keys);
        BitSet stored = columns.get(0, schema.size());
        stored.set(schema.size(), schema.isSegmented());
        for (int index = 0;
                index < keys.size() && !type(keys.get(index).position()).isNested();
                index++) {
            int position = keys.get(index).position();
            if (stored.get(position) && KeyDecoder.decodes(type(position))) {
                stored.clear(position);
                decodedKeys.set(index);
            }
        }
        this.values = stored.stream().toArray();
    }

    /** Returns how many columns come back. */
    public int columnCount() {
        return values.length + decodedKeys.cardinality();
    }

    Type type(int position) {
        return position == schema.size() ? Type.INT64 : schema.field(position).type();
    }
}
