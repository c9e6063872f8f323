package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The requested columns of rows that do not fit in memory: all are added, and then the last ones are read back. */
final class SpilledRows implements AutoCloseable {
    private final Schema schema;
    private final int[] positions;
    private final Schema stored;
    private final Run run;
    private final Recording recording;
    private @Nullable Dstream replay;
    private long unread;

    SpilledRows(Schema schema, Request request) {
        this.schema = schema;
        this.positions = request.columns().stream().toArray();
        this.stored = schema.withFields(
                Arrays.stream(positions).mapToObj(schema::field).toList());
        this.run = request.run();
        this.recording = new Recording("spill", stored, run);
    }

    void add(Chunk chunk) {
        Column[] columns = Arrays.stream(positions).mapToObj(chunk::column).toArray(Column[]::new);
        recording.write(Chunk.of(stored, chunk.size(), columns, segmentsOf(chunk)));
        unread += chunk.size();
    }

    /** Returns the next chunk among as many last rows, which is empty until they are reached, or null at the end. */
    @Nullable
    Chunk nextOfLast(long rows) {
        if (replay == null) {
            replay = recording.finish().scan(new Request(run, Request.allColumns(stored)), 0);
        }
        if (!replay.next()) {
            return null;
        }
        Chunk chunk = replay.chunk();
        int from = (int) Math.min(Math.max(unread - rows, 0), chunk.size());
        unread -= chunk.size();
        Column[] columns = new Column[schema.size()];
        for (int index = 0; index < positions.length; index++) {
            columns[positions[index]] = chunk.column(index);
        }
        return Chunk.of(schema, chunk.size(), columns, segmentsOf(chunk)).slice(from, chunk.size());
    }

    private @Nullable LongColumn segmentsOf(Chunk chunk) {
        return schema.isSegmented() ? chunk.segments() : null;
    }

    @Override
    public void close() {
        if (replay != null) {
            replay.close();
        }
        recording.discard();
    }
}
