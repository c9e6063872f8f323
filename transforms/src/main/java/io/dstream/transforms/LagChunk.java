package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Sliced;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Adds the earlier values of columns within each segment, and drops the rows too early in it to have them all. */
record LagChunk(Map<String, Integer> orders) implements Step {
    LagChunk {
        orders = Orders.checked("lag-chunk", "lag", orders);
    }

    @Override
    public Stage plan(Schema input) {
        List<Lagged> columns = new ArrayList<>();
        Projection.Builder builder = Projection.from(input);
        orders.forEach((name, order) -> {
            for (int position : ColumnNames.positions(input, List.of(name))) {
                Field field = input.field(position);
                columns.add(new Lagged(position, order));
                for (int lag = 1; lag <= order; lag++) {
                    builder.addAfter(position, field.renamed(field.name() + "_lag" + lag));
                }
            }
        });
        Projection output = builder.build();
        int[] positions = columns.stream().mapToInt(Lagged::position).toArray();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), positions),
                (stream, request) -> new Lagging(stream, columns, output, request.columns()));
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return Orders.describe("lag-chunk", orders);
    }

    private record Lagged(int position, int order) {}

    private static final class Lagging extends Transform {
        private final List<Lagged> columns;
        private final Projection output;
        private final List<History> histories = new ArrayList<>();
        private final SegmentDepths segmentDepths;
        private final Column[] lags;
        private final ChunkBuffer kept;

        Lagging(Dstream input, List<Lagged> columns, Projection output, BitSet wanted) {
            super(new Sliced(input, output.schema().size() - input.numVar()), output.schema());
            this.columns = columns;
            this.output = output;
            int highestOrder = 0;
            for (Lagged column : columns) {
                histories.add(
                        new History(input.schema().field(column.position()).type(), column.order()));
                highestOrder = Math.max(highestOrder, column.order());
            }
            this.segmentDepths = new SegmentDepths(highestOrder);
            this.lags = new Column[numVar() - input.numVar()];
            this.kept = new ChunkBuffer(schema(), wanted);
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            int count = 0;
            for (int index = 0; index < histories.size(); index++) {
                Lagged column = columns.get(index);
                Column extended = histories.get(index).prependTo(chunk.column(column.position()));
                for (int start = column.order() - 1; start >= 0; start--) {
                    lags[count++] = extended.slice(start, start + chunk.size());
                }
            }
            segmentDepths.of(chunk);
            return kept.filter(output.apply(chunk, lags), segmentDepths.rowsAtLimit(chunk.size()));
        }

        @Override
        protected void forget() {
            segmentDepths.forget();
        }
    }

    /** The latest rows of a column. What it gives across the start of a segment is in rows that are dropped. */
    private static final class History {
        private final int length;
        private final ColumnBuffer latest;
        private final ColumnBuffer extended;

        History(Type type, int length) {
            this.length = length;
            this.latest = ColumnBuffer.of(type);
            this.extended = ColumnBuffer.of(type);
        }

        Column prependTo(Column column) {
            // Any filler will do before the first row, but nulls would give every later chunk a mask.
            while (latest.size() < length) {
                latest.append(column, 0, 1);
            }
            extended.clear();
            extended.append(latest.column(), 0, length);
            extended.append(column, 0, column.size());
            latest.clear();
            latest.append(extended.column(), column.size(), extended.size());
            return extended.column();
        }
    }
}
