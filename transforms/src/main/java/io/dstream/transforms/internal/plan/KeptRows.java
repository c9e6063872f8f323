package io.dstream.transforms.internal.plan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;
import io.dstream.internal.replay.Recording;

/**
 * The rows of a table that runs user code and has several readers. The table has a run of its own, on true types, which goes on
 * as they ask for rows. So surveys, and a run that is tried again, share it too.
 */
final class KeptRows implements Source {
    private final Source table;
    private final FilesRead files = new FilesRead();
    private final Schema schema;
    private final Recording recording;

    KeptRows(Source table) {
        Dstream rows = files.during(() -> Driver.scan(table));
        this.table = table;
        this.schema = rows.schema();
        this.recording = new Recording(rows, table.settings().tempDir());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** A survey of these rows depends on the files that they came from. */
    @Override
    public Schema draftSchema(Run run) {
        return files.during(this::schema);
    }

    @Override
    public long estimatedRows(Run run) {
        return recording.numObs();
    }

    @Override
    public Dstream scan(Request request) {
        return recording.newReader();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return true;
    }

    @Override
    public int chunkSize() {
        return table.chunkSize();
    }

    void close() {
        recording.close();
    }

    @Override
    public String toString() {
        return "the kept rows of " + table;
    }
}
