package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import org.jspecify.annotations.Nullable;

/** Has each morsel write pages of its own, which a turn then links to those before. */
final class AppendOperator extends BaseOperator {
    private final PageWriter writer;
    private final Partition target;

    AppendOperator(PageWriter writer, Partition target) {
        super(writer.schema, 1);
        this.writer = writer;
        this.target = target;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private Partition own = new Partition(writer);

            @Override
            public void prepare(Chunk rows) {
                own = new Partition(writer);
                own.add(rows, 0, rows.size());
                own.flush();
            }

            @Override
            public void takeTurn(int turn) {
                target.append(own);
            }

            @Override
            public @Nullable Chunk output() {
                return null;
            }
        };
    }
}
