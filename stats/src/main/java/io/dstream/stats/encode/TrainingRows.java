package io.dstream.stats.encode;

import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.FilesRead;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;

/** The rows that encoders were fitted to. Any others would fall in the wrong folds, so a changed file is an error. */
record TrainingRows(Source rows, FilesRead files) implements Source {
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
