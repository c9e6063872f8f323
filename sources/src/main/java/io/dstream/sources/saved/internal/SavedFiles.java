package io.dstream.sources.saved.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.union.FileSchemas;
import io.dstream.sources.internal.union.FileUnion;
import io.dstream.sources.saved.Load;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files as a run first found them. Only one is open at a time, however many there are. */
public final class SavedFiles implements Source {
    private final List<Path> paths;
    private final List<FileVersion> versions = new ArrayList<>();
    private final FileUnion union;
    private long rows;
    private long blockBytes;

    public SavedFiles(List<Path> paths, @Nullable String sourceColumn) {
        this.paths = paths;
        FileLists.noteTable(paths);
        FileSchemas schemas = new FileSchemas(Load::from);
        for (int index = 0; index < paths.size(); index++) {
            versions.add(versionOf(paths.get(index)));
            try (TableFile file = reopen(index)) {
                rows += file.rows();
                blockBytes += file.blockBytes();
                schemas.add(paths.get(index), file.schema());
            }
        }
        union = schemas.unite(List.of(), sourceColumn);
    }

    private static FileVersion versionOf(Path path) {
        try {
            if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
                throw new IOException("it is a folder or a pipe, and the dstream format needs a file");
            }
            return FileVersion.of(path);
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    /** Opens a file, which must be as it was. */
    TableFile reopen(int index) {
        requireUnchanged(index);
        try {
            return TableFile.open(FileChannel.open(paths.get(index)), name(index), versions.get(index));
        } catch (IOException failure) {
            throw ResourceException.unreadable(name(index), failure);
        }
    }

    void requireUnchanged(int index) {
        versions.get(index).requireCurrent();
    }

    int count() {
        return paths.size();
    }

    Path path(int index) {
        return paths.get(index);
    }

    private String name(int index) {
        return paths.get(index).toString();
    }

    @Override
    public Schema schema() {
        return union.schema();
    }

    @Override
    public long estimatedRows(Run run) {
        return rows;
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(schema(), new SavedFileScan(this, request), request.run());
    }

    FileUnion union() {
        return union;
    }

    long blockBytes() {
        return blockBytes;
    }

    long rows() {
        return rows;
    }
}
