package io.dstream.internal.exec;

import io.dstream.Chunk;
import io.dstream.RowWork;
import io.dstream.Schema;

/** Some row work, and then more. */
public record RowWorkChain(RowWork earlier, RowWork later) implements RowWork {
    @Override
    public Schema schema() {
        return later.schema();
    }

    @Override
    public Lane newLane() {
        Lane first = earlier.newLane();
        Lane second = later.newLane();
        return new Lane() {
            @Override
            public Chunk apply(Chunk chunk) {
                return second.apply(first.apply(chunk));
            }

            /** The later steps saw only rows before any that failed the earlier, so their failure comes first. */
            @Override
            public void finish() {
                second.finish();
                first.finish();
            }
        };
    }

    @Override
    public void rewind() {
        earlier.rewind();
        later.rewind();
    }
}
