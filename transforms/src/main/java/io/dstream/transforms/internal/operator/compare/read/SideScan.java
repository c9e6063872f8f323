package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.spi.Notation;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The scan of one side, laid out as its {@link ComparedColumns} say. */
public final class SideScan implements AutoCloseable {
    public final Dstream rows;

    private final Side side;
    private final ComparedColumns columns;
    private final List<ColumnPair> parsed;

    /** Making a reader may take a pass over the file, so the lanes share them, and use each in a turn. */
    private final Map<ColumnPair, Notation.CellReader> readers = new HashMap<>();

    private final AtomicLong size = new AtomicLong();
    private boolean hasRows;
    private long segment;

    public SideScan(Side side, ComparedColumns columns, Run run) {
        this.side = side;
        this.columns = columns;
        this.parsed = columns.compared().stream().filter(ColumnPair::isParsed).toList();
        for (ColumnPair column : parsed) {
            TypeSettlement settlement = columns.settlement(column);
            if (settlement.column(side).isText()) {
                readers.put(column, settlement.reader(side));
            }
        }
        BitSet needed = new BitSet();
        columns.layout(side).sources().stream().filter(source -> source >= 0).forEach(needed::set);
        this.rows = MorselScan.append(columns.layout(side).table().scan(new Request(run, needed)), new Layout(), run);
    }

    /** Returns the number of rows, once all have been read. */
    public long size() {
        return size.get();
    }

    @Override
    public void close() {
        rows.close();
    }

    /** Its first turn also finds the starts of segments. */
    private final class Layout extends BaseOperator {
        Layout() {
            super(
                    columns.schema(side),
                    Math.min(Math.max(parsed.size(), columns.segmentStarts >= 0 ? 1 : 0), MAX_TURNS));
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new LayoutLane();
        }

        @Override
        public void rewind() {
            size.set(0);
            hasRows = false;
        }
    }

    private final class LayoutLane implements MorselOperator.Lane {
        private final List<ParsedText> texts = new ArrayList<>();
        private final LongColumnBuffer starts = new LongColumnBuffer(Type.BOOL);
        private final Schema schema = columns.schema(side);
        private final Column[] laidOut = new Column[schema.size()];
        private Chunk input = Chunk.empty(Schema.of());

        LayoutLane() {
            for (ColumnPair column : parsed) {
                texts.add(new ParsedText(column, columns.settlement(column).type(side), readers.get(column)));
            }
        }

        @Override
        public void prepare(Chunk chunk) {
            input = chunk;
            size.addAndGet(chunk.size());
            List<Integer> sources = columns.layout(side).sources();
            for (int position = 0; position < laidOut.length; position++) {
                if (sources.get(position) >= 0) {
                    laidOut[position] = chunk.column(sources.get(position));
                }
            }
        }

        @Override
        public void takeTurn(int turn) {
            for (int index = turn; index < texts.size(); index += MorselOperator.MAX_TURNS) {
                texts.get(index).fill(laidOut);
            }
            if (turn == 0 && columns.segmentStarts >= 0) {
                laidOut[columns.segmentStarts] = findStarts();
            }
        }

        private Column findStarts() {
            starts.clear();
            for (int row = 0; row < input.size(); row++) {
                long number = input.schema().isSegmented() ? input.segments().raw(row) : 0;
                starts.append(hasRows && number != segment ? 1 : 0);
                hasRows = true;
                segment = number;
            }
            return starts.column();
        }

        @Override
        public Chunk output() {
            return Chunk.of(schema, input.size(), laidOut, null);
        }
    }
}
