package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Column;
import io.dstream.Selection;
import io.dstream.ValueRange;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import java.util.function.BiConsumer;

/** Drops the rows of the other table whose key is not in a set. */
record ValueFilter(ValueSet values, long rows, ValueRange range) implements KeyFilter {
    /** The values of one column, and perhaps a few more. */
    interface ValueSet {
        /** Returns a test, for one thread, that removes the selected rows whose value is absent. */
        BiConsumer<Column, Selection> newTest();
    }

    @Override
    public BiConsumer<Column, Selection> newTest() {
        BiConsumer<Column, Selection> test = values.newTest();
        return (column, selection) -> {
            selection.removeNulls(column);
            test.accept(column, selection);
        };
    }
}
