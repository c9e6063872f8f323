package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/** Rounds a column of times down to a coarser type. A cast would fail on the remainder, and one the other way could overflow. */
final class CoarseTimeStage implements RowStage {
    private final int position;
    private final Type type;
    private final long divisor;
    private final Projection output;

    CoarseTimeStage(Schema input, int position, Type type) {
        Field fine = input.field(position);
        this.position = position;
        this.type = type;
        this.divisor = TypeRules.ticksPerDay(fine.type()) / TypeRules.ticksPerDay(type);
        this.output = Projection.from(input)
                .replace(position, new Field(fine.name(), type))
                .build();
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return ColumnNames.union(wanted, position);
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        return Footprint.ofBuffers(1);
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        LongColumnBuffer buffer = new LongColumnBuffer(type);
        return chunk -> {
            LongColumn fine = (LongColumn) chunk.column(position);
            buffer.clear();
            long[] ticks = buffer.resize(chunk.size());
            for (int row = 0; row < chunk.size(); row++) {
                ticks[row] = Math.floorDiv(fine.raw(row), divisor);
            }
            buffer.addNullsOf(fine);
            return output.apply(chunk, buffer.column());
        };
    }
}
