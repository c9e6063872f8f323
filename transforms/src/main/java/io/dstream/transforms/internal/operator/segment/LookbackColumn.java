package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import java.util.List;

/**
 * What a {@link LookbackStep} makes of one column. As many rows as it looks back are all that it needs to go on from anywhere.
 *
 * <p>It runs straight over the starts of segments. What it computes there is never used, because those rows are dropped.
 */
abstract class LookbackColumn {
    final int position;

    /** How many rows it looks back. */
    final int order;

    final List<Field> results;

    LookbackColumn(int position, int order, List<Field> results) {
        this.position = position;
        this.order = order;
        this.results = results;
    }

    /** Adds the kernels that give the same results for groups whose rows need not be adjacent. */
    abstract void addTo(KernelPlan plan);

    /** Takes the rows just before the next chunk, which stay valid until that is done. There are fewer only at the start. */
    abstract void resumeAfter(Column earlier);

    /**
     * Adds the results for the next chunk to a list, given the depth of each row in its segment. Returns the first row
     * whose result overflows, or the chunk's size if none does.
     */
    abstract int apply(Column column, long[] depths, List<Column> out);
}
