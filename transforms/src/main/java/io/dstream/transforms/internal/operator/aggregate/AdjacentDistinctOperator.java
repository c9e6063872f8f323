package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Keeps the first row with each key, or all the others, where equal keys follow each other. Its turn compares two keys. */
final class AdjacentDistinctOperator extends BaseOperator {
    private final int[] positions;
    private final boolean keepsFirst;
    private final BitSet wanted;
    private long @Nullable [] lastKey;

    AdjacentDistinctOperator(Schema schema, int[] positions, boolean keepsFirst, BitSet wanted) {
        super(schema, 1);
        this.positions = positions;
        this.keepsFirst = keepsFirst;
        this.wanted = wanted;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private final KeyEncoder keys = KeyEncoder.of(positions);
            private final Selection kept = new Selection();
            private final ChunkBuffer buffer = new ChunkBuffer(schema, wanted);
            private Chunk rows = Chunk.of(Schema.of());
            private boolean startsWithNewKey;

            @Override
            public void prepare(Chunk newRows) {
                rows = newRows;
                keys.encode(rows);
            }

            @Override
            public void takeTurn(int turn) {
                startsWithNewKey = lastKey == null || keys.compare(0, lastKey) != 0;
                lastKey = keys.copy(rows.size() - 1);
            }

            @Override
            public Chunk output() {
                kept.selectAll(rows.size());
                kept.keepIf(row -> (row == 0 ? startsWithNewKey : keys.compare(row, keys, row - 1) != 0) == keepsFirst);
                return buffer.filter(rows, kept);
            }
        };
    }

    @Override
    public void rewind() {
        lastKey = null;
    }
}
