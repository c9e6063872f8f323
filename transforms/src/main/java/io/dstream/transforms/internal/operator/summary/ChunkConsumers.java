package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives all chunks to some consumers that share nothing. They work side by side, and each meets the rows in their order. */
public final class ChunkConsumers extends BaseOperator {
    private final List<Consumer<Chunk>> consumers;

    private ChunkConsumers(List<Consumer<Chunk>> consumers) {
        super(Schema.of(), Math.min(consumers.size(), MAX_TURNS));
        this.consumers = consumers;
    }

    /** Reads a stream to its end, and leaves it open. */
    public static void feed(Dstream rows, List<Consumer<Chunk>> consumers, Run run) {
        MorselScan.drain(rows, new ChunkConsumers(consumers), run);
    }

    @Override
    public boolean readsAll() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private Chunk chunk = Chunk.of(Schema.of());

            @Override
            public void prepare(Chunk rows) {
                chunk = rows;
            }

            @Override
            public void takeTurn(int turn) {
                for (int index = turn; index < consumers.size(); index += turns()) {
                    consumers.get(index).accept(chunk);
                }
            }

            @Override
            public @Nullable Chunk output() {
                return null;
            }
        };
    }
}
