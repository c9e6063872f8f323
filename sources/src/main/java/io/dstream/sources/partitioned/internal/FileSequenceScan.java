package io.dstream.sources.partitioned.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FileVersion;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scan of files, one after another. Each has a run of its own, since a run keeps what it learns of a file to its end. */
final class FileSequenceScan extends BaseDstream {
    private final TypedPartFiles parts;
    private final List<Path> files;
    private final Request request;
    private final List<FileVersion> versions;
    private @Nullable Dstream current;
    private int file;

    FileSequenceScan(TypedPartFiles parts, Request request) {
        super(parts.union().schemaAfter(request));
        this.parts = parts;
        this.files = parts.files();
        this.request = request;
        this.versions = files.stream().map(FileVersion::ofInput).toList();
    }

    @Override
    protected @Nullable Chunk produce() {
        for (; file < files.size(); file++) {
            if (current == null) {
                versions.get(file).requireCurrent();
                current = Driver.scan(new OneFile(parts.format().apply(files.get(file))));
            }
            if (current.next()) {
                return current.chunk();
            }
            release();
            request.run().settings().monitor().progress("reading", file + 1, files.size());
        }
        return null;
    }

    @Override
    protected void rewind() {
        release();
        file = 0;
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        versions.forEach(FileVersion::requireCurrent);
    }

    @Override
    protected void release() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    /** The current file, which is asked for what this scan was, in its own order of columns. */
    private final class OneFile implements Source {
        private final Source source;

        OneFile(Source source) {
            this.source = source;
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
            Schema found = draftSchema(ofAll.run());
            Request own = parts.union().requestFor(files.get(file), found, request);
            RowWork work = found.isSegmented() ? new SegmentsApart(found, file).andThen(own.rowWork()) : own.rowWork();
            return new Request(ofAll.run(), own.columns(), own.limit(), work, own.ranges()).sendTo(source);
        }
    }

    /** Numbers the segments of a file above those of the files before it. */
    private record SegmentsApart(Schema schema, long file) implements RowWork {
        private static final int BITS_WITHIN_FILE = 40;

        @Override
        public Lane newLane() {
            LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
            return chunk -> {
                long[] numbers = segments.resize(chunk.size());
                LongColumn own = chunk.segments();
                for (int row = 0; row < chunk.size(); row++) {
                    numbers[row] = (file << BITS_WITHIN_FILE) + own.raw(row);
                }
                return Chunk.of(schema, chunk.size(), chunk.columns(), segments.column());
            };
        }
    }
}
