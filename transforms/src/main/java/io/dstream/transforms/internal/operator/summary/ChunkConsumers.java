package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import java.util.List;
import java.util.function.Consumer;

/** Gives all chunks to some consumers that share nothing. They work side by side, and each meets the rows in their order. */
public final class ChunkConsumers implements MorselOperator.SinkLane {
    private final List<Consumer<Chunk>> consumers;
    private final int turns;
    private Chunk chunk = Chunk.of(Schema.of());

    private ChunkConsumers(List<Consumer<Chunk>> consumers, int turns) {
        this.consumers = consumers;
        this.turns = turns;
    }

    /** Reads a stream to its end, and leaves it open. */
    public static void feed(Dstream rows, List<Consumer<Chunk>> consumers, Run run) {
        int turns = Math.min(consumers.size(), MorselOperator.MAX_TURNS);
        MorselScan.drain(rows, MorselOperator.sink(turns, morsel -> new ChunkConsumers(consumers, turns)), run);
    }

    @Override
    public void prepare(Chunk rows) {
        chunk = rows;
    }

    @Override
    public void takeTurn(int turn) {
        for (int index = turn; index < consumers.size(); index += turns) {
            consumers.get(index).accept(chunk);
        }
    }
}
