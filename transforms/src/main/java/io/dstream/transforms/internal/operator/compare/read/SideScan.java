package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The scan of one side, laid out as its {@link ComparedColumns} say. */
public final class SideScan extends Transform {
    private final ComparedColumns.SideLayout layout;
    private final int segmentStarts;
    private final List<ParsedText> parsed = new ArrayList<>();
    private final LongColumnBuffer starts = new LongColumnBuffer(Type.BOOL);
    private boolean hasRows;
    private long segment;

    public SideScan(Side side, ComparedColumns columns, Run run) {
        super(scan(columns.layout(side), run), columns.schema(side));
        layout = columns.layout(side);
        segmentStarts = columns.segmentStarts;
        for (ColumnPair column : columns.compared()) {
            if (column.isParsed()) {
                parsed.add(new ParsedText(column, columns.settlement(column), side));
            }
        }
    }

    private static Dstream scan(ComparedColumns.SideLayout layout, Run run) {
        BitSet needed = new BitSet();
        layout.sources().stream().filter(source -> source >= 0).forEach(needed::set);
        return layout.table().scan(new Request(run, needed));
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        Column[] columns = new Column[schema().size()];
        for (int position = 0; position < columns.length; position++) {
            int source = layout.sources().get(position);
            if (source >= 0) {
                columns[position] = chunk.column(source);
            }
        }
        parsed.forEach(text -> text.fill(columns));
        if (segmentStarts >= 0) {
            columns[segmentStarts] = findStarts(chunk);
        }
        return Chunk.of(schema(), chunk.size(), columns, null);
    }

    private Column findStarts(Chunk chunk) {
        starts.clear();
        for (int row = 0; row < chunk.size(); row++) {
            long number = chunk.schema().isSegmented() ? chunk.segments().raw(row) : 0;
            starts.append(hasRows && number != segment ? 1 : 0);
            hasRows = true;
            segment = number;
        }
        return starts.column();
    }

    @Override
    protected void forget() {
        hasRows = false;
    }
}
