package io.dstream.sources.internal.io;

import io.dstream.internal.codec.RandomBytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The bytes of a format that is read by position, as a run first found them. Its {@code toString} is its name in messages. */
public interface SeekableInput {
    /** Takes note of files that are read as one table, and throws unless they are what a format such as {@code Parquet} needs. */
    static List<SeekableInput> ofAll(List<Path> files, String format) {
        FileLists.noteTable(files);
        return files.stream().map(file -> SeekableFile.of(file, format)).toList();
    }

    long size();

    /** Opens the bytes for one scan. Each read throws rather than give those of another version. */
    RandomBytes open() throws IOException;

    /** Throws if it is known to have changed. */
    void requireUnchanged();
}
