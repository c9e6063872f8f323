package io.dstream.internal.exec;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Sink;

/** The only writer of a run, whose {@code close} ends the run. */
final class OwnedWriter implements Sink.Writer {
    private final Sink.Writer writer;
    private final RunContext run;
    private boolean isCommitted;

    OwnedWriter(Sink.Writer writer, Run run) {
        this.writer = writer;
        this.run = RunContext.of(run);
        run.atEnd(writer::close);
    }

    @Override
    public void write(Chunk chunk) {
        writer.write(chunk);
    }

    @Override
    public void commit() {
        writer.commit();
        isCommitted = true;
    }

    @Override
    public void close() {
        if (isCommitted) {
            run.end();
        } else {
            run.abandon();
        }
    }
}
