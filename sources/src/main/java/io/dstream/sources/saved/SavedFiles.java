package io.dstream.sources.saved;

import io.dstream.FileVersion;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.codec.TableFile;
import io.dstream.sources.FileLists;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Files as a run first found them. Only one is open at a time, however many there are. */
final class SavedFiles {
    private final List<Path> paths;
    private final List<FileVersion> versions = new ArrayList<>();
    private final Schema schema;
    private long rows;
    private long blockBytes;

    SavedFiles(List<Path> paths) {
        this.paths = paths;
        this.schema = survey(0);
        for (int index = 1; index < paths.size(); index++) {
            Schema other = survey(index);
            if (!other.equals(schema)) {
                throw FileLists.unlike(paths.get(index), paths.get(0), difference(other, schema));
            }
        }
    }

    private Schema survey(int index) {
        versions.add(versionOf(paths.get(index)));
        try (TableFile file = reopen(index)) {
            rows += file.rows();
            blockBytes += file.blockBytes();
            return file.schema();
        }
    }

    private static String difference(Schema found, Schema expected) {
        for (int position = 0; position < Math.min(found.size(), expected.size()); position++) {
            if (!found.field(position).equals(expected.field(position))) {
                return "its column " + (position + 1) + " is " + found.field(position) + ", not "
                        + expected.field(position);
            }
        }
        return found.size() == expected.size()
                ? "it is not segmented in the same way"
                : "it has " + Messages.count(found.size(), "column") + ", not " + expected.size();
    }

    private static FileVersion versionOf(Path path) {
        try {
            if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
                throw new IOException("it is a folder or a pipe, and the dstream format needs a file");
            }
            return FileVersion.of(path);
        } catch (IOException failure) {
            throw new ResourceException("read " + Messages.visible(path.toString()), failure);
        }
    }

    /** Opens a file, which must be as it was. */
    TableFile reopen(int index) {
        requireUnchanged(index);
        try {
            return TableFile.open(FileChannel.open(paths.get(index)), name(index));
        } catch (IOException failure) {
            throw new ResourceException("read " + Messages.visible(name(index)), failure);
        }
    }

    void requireUnchanged(int index) {
        versions.get(index).requireCurrent();
    }

    int count() {
        return paths.size();
    }

    String name(int index) {
        return paths.get(index).toString();
    }

    Schema schema() {
        return schema;
    }

    long blockBytes() {
        return blockBytes;
    }

    long rows() {
        return rows;
    }
}
