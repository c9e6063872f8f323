package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * A filter that a columnar source may apply itself, so that it decodes each column only for the rows that are left.
 *
 * @param tests what a row must pass, in any order
 * @param wanted the positions of the columns that are read after the filter
 */
public record ScanFilter(List<Test> tests, BitSet wanted) {
    /**
     * One part of the filter. It cannot fail and looks at each row alone, so it may be given values that no row has.
     *
     * @param columns the positions of the columns that it reads
     * @param newTest makes, for each thread, the test that narrows a selection
     */
    public record Test(BitSet columns, Supplier<BiConsumer<Chunk, Selection>> newTest) {}

    /**
     * Returns this filter for the table that its own is made from. It has only the tests of columns that come from there unchanged,
     * so the whole must still be applied afterwards.
     *
     * @param origins gives, for the position of a column in the outer table, its position in the inner or -1
     * @param read the positions of all columns that are read of the inner table
     */
    public ScanFilter movedTo(Schema outer, Schema inner, IntUnaryOperator origins, BitSet read) {
        List<Test> moved = new ArrayList<>();
        for (Test test : outer.isSegmented() ? List.<Test>of() : tests) {
            int[] to = test.columns.stream().toArray();
            int[] from = Arrays.stream(to).map(origins).toArray();
            BitSet columns = new BitSet();
            for (int index = 0; index < to.length; index++) {
                if (from[index] >= 0
                        && inner.field(from[index])
                                .type()
                                .equals(outer.field(to[index]).type())) {
                    columns.set(from[index]);
                }
            }
            if (columns.cardinality() == to.length) {
                moved.add(new Test(columns, () -> renumbering(test.newTest.get(), outer, from, to)));
            }
        }
        return new ScanFilter(moved, read);
    }

    private static BiConsumer<Chunk, Selection> renumbering(
            BiConsumer<Chunk, Selection> test, Schema outer, int[] from, int[] to) {
        return (chunk, rows) -> {
            Column[] columns = new Column[outer.size()];
            for (int index = 0; index < to.length; index++) {
                columns[to[index]] = chunk.column(from[index]);
            }
            test.accept(Chunk.of(outer, chunk.size(), columns, null), rows);
        };
    }
}
