package io.dstream.cli.console;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;

/** A sink that drops the rows that come after its pipe has closed, so that the run reaches its own exit status. */
public record UntilPipeCloses(Sink sink) implements Sink {
    @Override
    public boolean canStartOver() {
        return sink.canStartOver();
    }

    @Override
    public Writer open(Schema schema, Run run) {
        Writer writer = sink.open(schema, run);
        return new Writer() {
            private boolean isOpen = true;

            @Override
            public void write(Chunk chunk) {
                isOpen = isOpen && reachesReader(() -> writer.write(chunk));
            }

            @Override
            public void commit() {
                isOpen = isOpen && reachesReader(writer::commit);
            }

            @Override
            public void close() {
                isOpen = reachesReader(writer::close);
            }
        };
    }

    private static boolean reachesReader(Runnable writing) {
        try {
            writing.run();
            return true;
        } catch (ResourceException failure) {
            if (!Console.isClosedPipe(failure.getCause())) {
                throw failure;
            }
            return false;
        }
    }
}
