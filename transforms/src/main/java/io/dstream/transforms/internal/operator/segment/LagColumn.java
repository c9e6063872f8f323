package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.transforms.internal.function.window.LagKernel;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import java.util.List;
import java.util.stream.IntStream;

/** Gives the earlier values of one column, as views of the chunk with the latest rows before it. */
final class LagColumn extends LookbackColumn {
    private final ColumnBuffer extended;
    private Column earlier;

    LagColumn(int position, Field field, int order) {
        super(
                position,
                order,
                IntStream.rangeClosed(1, order)
                        .mapToObj(lag -> field.renamed(field.name() + "_lag" + lag))
                        .toList());
        this.extended = ColumnBuffer.of(field.type());
        this.earlier = extended.column();
    }

    @Override
    void addTo(KernelPlan plan) {
        for (int lag = 1; lag <= order; lag++) {
            int distance = lag;
            plan.addStateWords(lag);
            plan.give(plan.add(results.get(lag - 1), run -> new LagKernel(distance), plan.column(position)));
        }
    }

    @Override
    void resumeAfter(Column earlier) {
        this.earlier = earlier;
    }

    @Override
    int apply(Column column, long[] depths, List<Column> out) {
        extended.clear();
        // Any filler will do before the first row, but nulls would give every later chunk a mask.
        while (extended.size() + earlier.size() < order) {
            extended.append(column, 0, 1);
        }
        extended.append(earlier, 0, earlier.size());
        extended.append(column, 0, column.size());
        Column all = extended.column();
        for (int start = order - 1; start >= 0; start--) {
            out.add(all.slice(start, start + column.size()));
        }
        return column.size();
    }
}
