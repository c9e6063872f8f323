package io.dstream.internal.exec;

import io.dstream.Dstream;
import io.dstream.Sink;

/** A writer that can do its work on the workers that make the rows. */
public interface PipelinedWriter extends Sink.Writer {
    /** Takes all rows of a scan that has not been read yet, and returns how many there were. */
    long writeAll(Dstream rows);
}
