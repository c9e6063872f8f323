package io.dstream.transforms.internal.operator.asof;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import io.dstream.transforms.internal.function.window.Ordinals;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Keeps, of left rows that end in the columns and the time of their earlier and their later neighbour, the columns of the nearer. */
final class NearerNeighbour implements UnaryOperator<Chunk> {
    private final AsOfStage stage;
    private final Schema output;

    /** The position of the earlier neighbour's first column. */
    private final int first;

    private final ColumnBuffer[] buffers;

    NearerNeighbour(AsOfStage stage, Schema output, int taken) {
        this.stage = stage;
        this.output = output;
        this.first = output.size() - taken;
        this.buffers = output.fields().stream()
                .skip(first)
                .map(field -> ColumnBuffer.of(field.type()))
                .toArray(ColumnBuffer[]::new);
    }

    @Override
    public Chunk apply(Chunk rows) {
        Arrays.stream(buffers).forEach(ColumnBuffer::clear);
        for (int from = 0, to = 0; from < rows.size(); from = to) {
            boolean takesLater = takesLater(rows, from);
            do {
                to++;
            } while (to < rows.size() && takesLater(rows, to) == takesLater);
            for (int index = 0; index < buffers.length; index++) {
                buffers[index].append(rows.column((takesLater ? output.size() + 1 : first) + index), from, to);
            }
        }
        Column[] columns = Arrays.copyOf(rows.columns(), output.size());
        for (int index = 0; index < buffers.length; index++) {
            columns[first + index] = buffers[index].column();
        }
        return rows.with(output, columns);
    }

    private boolean takesLater(Chunk rows, int row) {
        Column earlier = rows.column(output.size());
        Column later = rows.column(rows.schema().size() - 1);
        if (earlier.isNull(row) || later.isNull(row)) {
            return earlier.isNull(row);
        }
        long time = Ordinals.of(rows.column(stage.left().time()), row);
        return stage.timeline().isNearerToLater(Ordinals.of(earlier, row), time, Ordinals.of(later, row));
    }
}
