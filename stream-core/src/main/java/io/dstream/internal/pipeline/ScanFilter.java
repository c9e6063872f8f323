package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Selection;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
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
}
