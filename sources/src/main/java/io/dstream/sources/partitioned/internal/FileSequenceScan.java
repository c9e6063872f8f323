package io.dstream.sources.partitioned.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The scans of files, one after another. Each has a run of its own, since a run keeps what it learns of a file to its end. */
final class FileSequenceScan implements StreamSequence {
    private static final int BITS_WITHIN_FILE = 40;

    private final TypedPartFiles parts;
    private final List<Path> files;
    private final Request request;
    private final List<FileVersion> versions;
    private final DoubleConsumer partRead;

    /** Closing it ends the run of the current file. */
    private @Nullable Dstream owner;

    private @Nullable ScanFilter filter;
    private int nextFile;

    FileSequenceScan(TypedPartFiles parts, Request request) {
        this.parts = parts;
        this.files = parts.files();
        this.request = request;
        this.partRead = Progress.of(request.run()).scanListener();
        this.versions = files.stream().map(FileVersion::ofInput).toList();
    }

    /** Each file gets the tests that it can run. Another may lack a column, or be of a format that takes no filter. */
    @Override
    public boolean takeFilter(Supplier<ScanFilter> offered) {
        filter = offered.get();
        return false;
    }

    @Override
    public @Nullable Dstream next() {
        if (owner != null) {
            close();
            request.run().settings().monitor().progress("reading", nextFile, files.size());
            partRead.accept((double) nextFile / files.size());
        }
        if (nextFile == files.size()) {
            return null;
        }
        versions.get(nextFile).requireCurrent();
        OneFile file = new OneFile(nextFile++);
        owner = Driver.scan(file);
        // Not through its owner, so that later steps run on the workers that decode it.
        return file.rows;
    }

    @Override
    public void rewind() {
        close();
        nextFile = 0;
        versions.forEach(FileVersion::requireCurrent);
    }

    @Override
    public void close() {
        if (owner != null) {
            owner.close();
            owner = null;
        }
    }

    /** A file that is asked for what this scan was, in its own order of columns. */
    private final class OneFile implements Source {
        private final int index;
        private final Source source;
        private @Nullable Dstream rows;

        OneFile(int index) {
            this.index = index;
            this.source = parts.format().apply(files.get(index));
        }

        @Override
        public Schema schema() {
            return source.schema();
        }

        @Override
        public Schema draftSchema(Run run) {
            return source.draftSchema(run);
        }

        @Override
        public Settings settings() {
            return request.run().settings().withMonitor(Monitor.NONE).withNotices((Diagnostic.Listener)
                    request.run()::notice);
        }

        @Override
        public Dstream scan(Request ofAll) {
            Run run = ofAll.run();
            Schema found = draftSchema(run);
            rows = parts.union().scan(files.get(index).toString(), found, request, own -> {
                Dstream stored = source.scan(new Request(run, own.columns(), own.limit(), null, own.ranges()));
                ScanFilter offered = filter;
                if (offered != null) {
                    MorselScan.offerFilter(stored, () -> parts.union().filterOf(found, offered, own.columns()));
                }
                return found.isSegmented() ? MorselScan.append(stored, segmentsApart(found), run) : stored;
            });
            return rows;
        }

        /** Numbers the segments of the file above those of the files before it. */
        private RowOperator segmentsApart(Schema schema) {
            return new RowOperator(schema, () -> {
                LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
                return chunk -> {
                    long[] numbers = segments.resize(chunk.size());
                    LongColumn own = chunk.segments();
                    for (int row = 0; row < chunk.size(); row++) {
                        numbers[row] = ((long) index << BITS_WITHIN_FILE) + own.raw(row);
                    }
                    return Chunk.of(schema, chunk.size(), chunk.columns(), segments.column());
                };
            });
        }
    }
}
