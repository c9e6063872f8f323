package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import java.util.BitSet;
import java.util.List;

/**
 * Held rows whose results depend on no others.
 *
 * @param from the first row
 * @param to the end of the rows whose results are wanted
 * @param end the end of the rows that those depend on
 */
public record Block(PackedRows rows, long from, long to, long end) {
    public long size() {
        return end - from;
    }

    public Run run() {
        return rows.run();
    }

    /** Returns some columns of all its rows, from last to first if asked. The numbers of segments never fall, even so. */
    public Dstream scan(BitSet columns, boolean isReversed) {
        return MorselScan.of(new BlockSource(rows.schema(), columns, isReversed), run());
    }

    /** Returns them in order, without segments, and with the two numbers of a {@link RowNumbering}, of which the first counts from 0. */
    public Dstream scanNumbered(BitSet columns) {
        return MorselScan.of(new BlockSource(new RowNumbering(rows.schema()).schema(), columns, false), run());
    }

    private final class BlockSource implements MorselSource {
        private final Schema schema;
        private final BitSet columns;
        private final boolean isReversed;
        private long claimed;

        /** Numbers the rows if the schema has more columns than they do. */
        BlockSource(Schema schema, BitSet columns, boolean isReversed) {
            this.schema = schema;
            this.columns = columns;
            this.isReversed = isReversed;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public int lanes() {
            return HeldPasses.lanes(columns, run());
        }

        @Override
        public Reader newReader() {
            return new PieceReader();
        }

        @Override
        public void rewind() {
            claimed = 0;
        }

        private final class PieceReader implements Reader {
            private final PackedRows.Codec codec = rows.new Codec(columns);
            private final Reverser reverser = new Reverser(rows.schema());
            private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
            private List<PackedRows.Piece> piece = List.of();
            private long firstNumber;

            @Override
            public boolean claim() {
                if (claimed == size()) {
                    return false;
                }
                PackedRows.Piece next = rows.pieceAt(isReversed ? end - 1 - claimed : from + claimed);
                piece = List.of(next);
                firstNumber = claimed;
                claimed += Math.min(next.end(), end) - Math.max(next.first(), from);
                return true;
            }

            @Override
            public Chunk output() {
                Chunk chunk = codec.read(piece, from, end);
                chunk = isReversed ? reverser.reverse(chunk) : chunk;
                return schema.size() == rows.schema().size()
                        ? chunk
                        : RowNumberOperator.number(chunk, firstNumber, schema, numbers);
            }
        }
    }
}
