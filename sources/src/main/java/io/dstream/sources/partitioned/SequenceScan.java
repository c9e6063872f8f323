package io.dstream.sources.partitioned;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.FileVersion;
import io.dstream.Messages;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.StringColumnBuffer;
import io.dstream.ValueRange;
import io.dstream.sources.FileLists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scan of files, one after another. Each has a run of its own, since a run keeps what it learns of a file to its end. */
final class SequenceScan extends BaseDstream {
    private final List<Field> stored;
    private final List<Path> files;
    private final Function<Path, Source> format;
    private final Request request;
    private final List<FileVersion> versions;
    private final StringColumnBuffer paths = new StringColumnBuffer();
    private @Nullable Dstream current;
    private int file;

    SequenceScan(Schema schema, boolean namesFiles, List<Path> files, Function<Path, Source> format, Request request) {
        super(schema);
        this.stored = schema.fields().subList(0, schema.size() - (namesFiles ? 1 : 0));
        this.files = files;
        this.format = format;
        this.request = request;
        this.versions = files.stream().map(SequenceScan::versionOf).toList();
    }

    private static FileVersion versionOf(Path file) {
        try {
            return FileVersion.of(file);
        } catch (IOException failure) {
            throw new ResourceException("read " + Messages.visible(file.toString()), failure);
        }
    }

    @Override
    protected @Nullable Chunk produce() {
        for (; file < files.size(); file++) {
            if (current == null) {
                versions.get(file).requireCurrent();
                current = Driver.scan(new OneFile(format.apply(files.get(file))));
            }
            if (current.next()) {
                return arrange(current.chunk());
            }
            release();
            request.run().settings().monitor().progress("reading", file + 1, files.size());
        }
        return null;
    }

    private Chunk arrange(Chunk chunk) {
        Column[] columns = new Column[numVar()];
        for (int position = 0; position < columns.length; position++) {
            if (request.columns().get(position)) {
                columns[position] = position < stored.size()
                        ? chunk.get(stored.get(position).name())
                        : paths(chunk.size());
            }
        }
        return Chunk.of(schema(), chunk.size(), columns, null);
    }

    private Column paths(int rows) {
        FileLists.fillWithName(paths, files.get(file).toString(), rows);
        return paths.column();
    }

    @Override
    protected void rewind() {
        release();
        file = 0;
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
            return request.run().settings().withMonitor(Monitor.NONE).withNotices(request.run()::notice);
        }

        @Override
        public Dstream scan(Request ofAll) {
            Schema found = draftSchema(ofAll.run());
            requireAmong(stored, found.fields(), "it lacks the column ");
            requireAmong(found.fields(), stored, "only it has the column ");
            BitSet columns = new BitSet();
            Map<Integer, ValueRange> ranges = new HashMap<>();
            for (int position = 0; position < stored.size(); position++) {
                int own = found.position(stored.get(position).name());
                columns.set(own, request.columns().get(position));
                ValueRange range = request.ranges().get(position);
                if (range != null) {
                    ranges.put(own, range);
                }
            }
            return source.scan(new Request(ofAll.run(), columns, request.limit(), null, ranges));
        }

        private void requireAmong(List<Field> some, List<Field> all, String problem) {
            Set<Field> present = new HashSet<>(all);
            for (Field field : some) {
                if (!present.contains(field)) {
                    throw new DataException(Messages.visible(files.get(file).toString())
                            + " cannot be read together with the first file: " + problem + field
                            + ". Read them apart, and use stack.");
                }
            }
        }
    }
}
