package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.BitSet;

/**
 * What a join uses of one table.
 *
 * @param keys the positions of the keys
 * @param output the columns that come out
 * @param compared the columns that a condition reads
 * @param hasLongKey whether there is one key, and it is equal in both tables exactly where its longs are
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record KeyedColumns(Schema schema, int[] keys, BitSet output, BitSet compared, boolean hasLongKey) {
    /** Tells whether a type is held as longs that compare as its values do. */
    public static boolean isPlainLong(Type type) {
        return !type.isNested() && !type.isHeldAsBytes() && !type.isFloat() && type.kind() != Type.Kind.UINT64;
    }

    /** Returns the columns that are read. */
    public BitSet columns() {
        return ColumnNames.union(gathered(), keys);
    }

    /** Returns the columns whose values are picked for pairs of rows. */
    BitSet gathered() {
        BitSet both = (BitSet) output.clone();
        both.or(compared);
        return both;
    }

    /** Returns these with a last column that numbers the rows, and comes out. */
    public KeyedColumns numbered() {
        Schema longer = ColumnNames.withOwn(schema, "(row)", Type.INT64);
        return new KeyedColumns(longer, keys, ColumnNames.union(output, schema.size()), compared, hasLongKey);
    }
}
