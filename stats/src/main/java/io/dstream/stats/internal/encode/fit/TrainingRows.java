package io.dstream.stats.internal.encode.fit;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;

/** The rows that encoders were fitted to. Any others would fall in the wrong folds, so a changed file is an error. */
public record TrainingRows(Source rows, FilesRead files) implements Source {
    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        // From here on, the run itself holds its files to what they are now.
        Schema schema = rows.draftSchema(run);
        files.requireCurrent();
        return schema;
    }

    @Override
    public Dstream scan(Request request) {
        return rows.scan(request);
    }

    @Override
    public int chunkSize() {
        return rows.chunkSize();
    }

    @Override
    public Settings settings() {
        return rows.settings();
    }

    @Override
    public String toString() {
        return rows.toString();
    }
}
