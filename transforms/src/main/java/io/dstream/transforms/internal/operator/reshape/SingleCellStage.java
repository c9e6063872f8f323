package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.LongColumn;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.RowStage;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Refuses a cell of a pivot that has several values. Its rows start with the keys of a cell and end with that count. */
record SingleCellStage(Schema schema, int keys) implements RowStage {
    @Override
    public BitSet needs(BitSet wanted) {
        return Request.allColumns(schema);
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        return this::check;
    }

    private Chunk check(Chunk chunk) {
        LongColumn counts = (LongColumn) chunk.column(schema().size() - 1);
        for (int row = 0; row < chunk.size(); row++) {
            if (counts.raw(row) > 1) {
                String key = ColumnNames.key(
                        schema.names().subList(0, keys),
                        chunk,
                        IntStream.range(0, keys).toArray(),
                        row);
                throw new DataException(Diagnostic.of(
                                "pivot has " + counts.raw(row) + " values for the cell of " + key + ". Add an ",
                                Remedy.of("id", "ids()"),
                                " column that tells them apart, or combine them with ",
                                Remedy.of("aggregate").with("sum", Messages.quote("sum")),
                                ", mean, first or another.")
                        .about(key));
            }
        }
        return chunk;
    }
}
