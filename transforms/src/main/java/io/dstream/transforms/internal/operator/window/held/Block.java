package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        return MorselScan.of(new BlockSource(columns, isReversed, null), run());
    }

    /** Returns them in order, without segments, and with the two numbers of a {@link RowNumbering}, of which the first counts from 0. */
    public Dstream scanNumbered(BitSet columns) {
        return MorselScan.of(new BlockSource(columns, false, new RowNumbering(rows.schema())), run());
    }

    private final class BlockSource implements MorselSource {
        private final BitSet columns;
        private final boolean isReversed;
        private final @Nullable RowNumbering numbering;
        private long claimed;

        BlockSource(BitSet columns, boolean isReversed, @Nullable RowNumbering numbering) {
            this.columns = columns;
            this.isReversed = isReversed;
            this.numbering = numbering;
        }

        @Override
        public Schema schema() {
            return numbering == null ? rows.schema() : numbering.schema();
        }

        @Override
        public int lanes() {
            return Pipelines.lanes(columns, run());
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
                return numbering == null ? chunk : numbering.number(chunk, firstNumber, numbers);
            }
        }
    }
}
