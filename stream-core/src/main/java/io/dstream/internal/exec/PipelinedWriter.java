package io.dstream.internal.exec;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Sink;
import java.util.function.Consumer;

/** A writer that can do its work on the workers that make the rows. */
public interface PipelinedWriter extends Sink.Writer {
    /** Takes all rows of a scan that has not been read yet, and returns how many there were. */
    long writeAll(Dstream rows);

    /** Writes the rest of a scan one chunk after another, and returns how many rows that was. */
    static long writeEach(Dstream rows, Consumer<Chunk> write, Run run) {
        long count = 0;
        while (rows.next()) {
            RunContext.of(run).checkpoint();
            write.accept(rows.chunk());
            count += rows.chunk().size();
        }
        return count;
    }
}
