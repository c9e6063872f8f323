package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.batch.OrderedOutput;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.codec.TableWriter;
import io.dstream.internal.spill.TempFile;

/** Rows on their way into a temporary file in the saved format. */
final class TemporaryTable {
    private final TempFile file;
    private final TableWriter writer;

    TemporaryTable(Schema schema, Run run) {
        file = TempFile.shared("cache", run.settings().tempDir());
        writer = new TableWriter(
                schema, run, new OrderedOutput(file.appender(), null, failure -> file.cannot("write", failure)));
    }

    void write(Chunk chunk) {
        writer.write(chunk);
    }

    TableFile finish() {
        writer.commit();
        return TableFile.open(file);
    }

    /** Frees the file, finished or not. */
    void discard() {
        try (file) {
            writer.close();
        }
    }
}
