package io.dstream.testing.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.Source;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out a copy of each chunk and ruins it on moving on, so that a step that kept it gives a wrong answer. */
public final class ChunkOverwriter extends Transform {
    private static final long GARBAGE = 0x5A5A_5A5A_5A5A_5A5AL;

    private final List<ColumnBuffer> lent = new ArrayList<>();

    private ChunkOverwriter(Dstream scan) {
        super(scan, scan.schema());
    }

    public static Source source(Source source) {
        return new WrappedScans(source, ChunkOverwriter::new);
    }

    @Override
    protected @Nullable Chunk produce() {
        forget();
        return super.produce();
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        Column[] columns = new Column[schema().size()];
        for (int position = 0; position < columns.length; position++) {
            if (chunk.has(position)) {
                columns[position] = lend(chunk.column(position));
            }
        }
        LongColumn segments = schema().isSegmented() ? (LongColumn) lend(chunk.segments()) : null;
        return Chunk.of(schema(), chunk.size(), columns, segments);
    }

    private Column lend(Column column) {
        ColumnBuffer copy = ColumnBuffer.of(column.type());
        copy.append(column, 0, column.size());
        lent.add(copy);
        return copy.column();
    }

    @Override
    protected void forget() {
        lent.forEach(ChunkOverwriter::ruin);
        lent.clear();
    }

    @Override
    protected void release() {
        forget();
        super.release();
    }

    private static void ruin(ColumnBuffer buffer) {
        if (buffer instanceof LongColumnBuffer longs) {
            Arrays.fill(longs.resize(longs.size()), GARBAGE);
        } else if (buffer instanceof DoubleColumnBuffer doubles) {
            Arrays.fill(doubles.resize(doubles.size()), Double.longBitsToDouble(GARBAGE));
        } else if (buffer instanceof ListColumnBuffer lists) {
            ruin(lists.elements());
            Arrays.fill(lists.resize(lists.size()), 0);
        } else if (buffer instanceof RecordColumnBuffer records) {
            for (int field = 0; field < buffer.type().fields().size(); field++) {
                ruin(records.field(field));
            }
        } else {
            Arrays.fill(buffer.column().asStrings().bytes(), (byte) GARBAGE);
            buffer.clear();
        }
    }
}
