package io.dstream.sources.internal.io;

import io.dstream.ResourceException;
import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.nio.file.Path;

/** One version of a file on any file system. */
record SeekableFile(FileVersion version) implements SeekableInput {
    static SeekableInput of(Path path, String format) {
        try {
            if (!ShieldedFiles.attributes(path).isRegularFile()) {
                throw new IOException("it is a folder or a pipe, and " + format + " needs a file");
            }
            return new SeekableFile(FileVersion.of(path));
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public RandomBytes openUnchecked() throws IOException {
        requireUnchanged();
        return RandomBytes.open(version.path());
    }

    @Override
    public void requireUnchanged() {
        version.requireCurrent();
    }

    @Override
    public String toString() {
        return version.path().toString();
    }
}
