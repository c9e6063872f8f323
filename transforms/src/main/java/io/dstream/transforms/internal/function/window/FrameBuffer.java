package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.Selection;
import java.util.Arrays;

/** The history of a moving aggregate: its recent arguments. When they have doubled, it drops those no longer needed. */
public final class FrameBuffer {
    private final Schema schema;
    private final int[] positions;
    private final MovingAggregate aggregate;
    private final boolean isExpanding;

    private final ChunkBuffer picked;
    private final Selection needed = new Selection();
    private ChunkBuffer rows;
    private ChunkBuffer spare;

    private long bytes;
    private long neededBytes;
    private boolean placesChanged;

    public FrameBuffer(Schema schema, int[] positions, MovingAggregate aggregate, boolean isExpanding) {
        this.schema = schema;
        this.positions = positions;
        this.aggregate = aggregate;
        this.isExpanding = isExpanding;
        this.picked = new ChunkBuffer(schema);
        this.rows = new ChunkBuffer(schema);
        this.spare = new ChunkBuffer(schema);
    }

    /** Returns an array of at least some length that starts as a given one does. */
    static int[] grown(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, length + length / 4);
    }

    public MovingAggregate aggregate() {
        return aggregate;
    }

    /** Drops rows if it is time to, and returns the memory that the needed ones took when it last did. */
    public long trim() {
        if (bytes <= 2 * neededBytes) {
            return neededBytes;
        }
        needed.clear();
        for (int place = aggregate.start; place < aggregate.end; place++) {
            if (!isExpanding || aggregate.dependsOn(place)) {
                needed.add(place);
            }
        }
        int inFrame = needed.size();
        for (int pending = aggregate.end; pending < rows.size(); pending++) {
            needed.add(pending);
        }
        if (needed.size() < rows.size()) {
            keepNeeded();
            aggregate.start = 0;
            aggregate.end = inFrame;
        }
        neededBytes = bytes;
        return neededBytes;
    }

    private void keepNeeded() {
        Chunk kept = picked.filter(rows.chunk(), needed);
        ChunkBuffer old = rows;
        rows = spare;
        spare = old;
        rows.clear();
        bytes = 0;
        append(kept);
        placesChanged = true;
    }

    private void append(Chunk arguments) {
        rows.append(arguments, 0, arguments.size());
        // A span keeps the time of each row too.
        bytes += arguments.byteSize(0, arguments.size())
                + (long) arguments.size() * (aggregate.bytesPerRow() + Long.BYTES);
    }

    /** Takes in the next chunk and has the aggregate make its moves. Returns the number of rows with a proper result. */
    public int slide(Chunk chunk, FrameMoves moves) {
        Column[] arguments = new Column[positions.length];
        Arrays.setAll(arguments, index -> chunk.column(positions[index]));
        int firstNew = placesChanged ? 0 : rows.size();
        append(picked.filter(Chunk.of(schema, chunk.size(), arguments, null), moves.members));
        aggregate.begin(rows.chunk(), firstNew, chunk.size());
        if (placesChanged && aggregate.refersToPlaces()) {
            aggregate.clear();
            for (int place = aggregate.start; place < aggregate.end; place++) {
                aggregate.add(place);
            }
        }
        placesChanged = false;
        return aggregate.slide(moves);
    }
}
