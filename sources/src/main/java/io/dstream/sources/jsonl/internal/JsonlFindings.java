package io.dstream.sources.jsonl.internal;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.List;

/**
 * What is known of the inputs before they are scanned.
 *
 * @param typing the columns that come from the objects
 * @param schema those, and the source column if there is one
 * @param shortestRow the bytes of the shortest object, which bound the rows in a block, or {@link #NO_ROWS}
 * @param rows how many of the first rows they hold for, which is {@link Request#NO_LIMIT} if for all
 */
record JsonlFindings(InputSnapshot inputs, JsonTypes typing, Schema schema, int shortestRow, long rows) {
    static final int NO_ROWS = Integer.MAX_VALUE;

    List<Field> keys() {
        return typing.keys;
    }

    /** Returns the most bytes of columns that a byte of text can become. A missing key takes room all the same. */
    long expansion() {
        long ofRows = JsonValueConverter.bytesOfNull(keys()) / shortestRow;
        return 2
                + ofRows
                + keys().stream()
                                .mapToLong(key -> widestElement(key.type()))
                                .max()
                                .orElse(0)
                        / 2;
    }

    private static long widestElement(Type type) {
        if (type.kind() == Type.Kind.LIST) {
            return Math.max(JsonValueConverter.bytesOfNull(type.element()), widestElement(type.element()));
        }
        return type.fields().stream()
                .mapToLong(field -> widestElement(field.type()))
                .max()
                .orElse(0);
    }
}
