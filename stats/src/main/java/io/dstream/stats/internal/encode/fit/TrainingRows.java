package io.dstream.stats.internal.encode.fit;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.learn.DerivedSource;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The rows that encoders are fitted to. Any others would fall in the wrong folds, so a changed file is an error, and rows that
 * user code makes are cached.
 */
public final class TrainingRows implements DerivedSource {
    private final Pipeline rows;
    private final FilesRead files;
    private final AtomicReference<@Nullable Source> chosen = new AtomicReference<>();

    public TrainingRows(Pipeline rows, FilesRead files) {
        this.rows = rows;
        this.files = files;
    }

    private Source source(Run run) {
        if (chosen.get() == null) {
            chosen.compareAndSet(null, rows.runsUserCode(run) ? rows.cache() : rows);
        }
        return Objects.requireNonNull(chosen.get());
    }

    @Override
    public Source input() {
        return rows;
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        // From here on, the run itself holds its files to what they are now.
        Schema schema = source(run).draftSchema(run);
        files.requireCurrent();
        return schema;
    }

    @Override
    public Dstream scan(Request request) {
        return source(request.run()).scan(request);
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
