package io.dstream.sinks.saved;

import io.dstream.Chunk;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.codec.TableWriter;
import io.dstream.sources.StagedFile;
import java.io.IOException;
import java.nio.file.Path;

/** Writes one compressed {@code .dstream} file that keeps types, nulls and segments, for {@code Load} to read. */
public final class Save implements Sink {
    private final Path path;

    private Save(Path path) {
        this.path = path;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static Save to(Path file) {
        return new Save(file);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        try {
            if (StagedFile.isSpecial(path)) {
                throw new IOException("it is a pipe or a device, and the dstream format needs a file");
            }
            StagedFile file = new StagedFile(path);
            try {
                return new Staged(file, new TableWriter(schema, run, file.stream(), path.toString()));
            } catch (RuntimeException failure) {
                file.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    private ResourceException unwritable(IOException cause) {
        return new ResourceException("write " + Messages.visible(path.toString()), cause);
    }

    private final class Staged implements Writer {
        private final StagedFile file;
        private final TableWriter table;

        Staged(StagedFile file, TableWriter table) {
            this.file = file;
            this.table = table;
        }

        @Override
        public void write(Chunk chunk) {
            table.write(chunk);
        }

        @Override
        public void commit() {
            table.commit();
            try {
                file.commit();
            } catch (IOException failure) {
                throw unwritable(failure);
            }
        }

        @Override
        public void close() {
            try (file) {
                table.close();
            } catch (IOException failure) {
                throw unwritable(failure);
            }
        }
    }
}
