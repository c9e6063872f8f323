package io.dstream.sources.internal.io;

import io.dstream.internal.codec.RandomBytes;
import java.io.EOFException;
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

    /** Opens the bytes for one scan. What is read of them counts only after a later {@link #requireUnchanged}. */
    RandomBytes openUnchecked() throws IOException;

    /** Does the same, but each read throws rather than give the bytes of another version. */
    default RandomBytes open() throws IOException {
        RandomBytes file = openUnchecked();
        return new RandomBytes() {
            @Override
            public long size() {
                return SeekableInput.this.size();
            }

            @Override
            public void read(long position, byte[] bytes, int start, int length) throws IOException {
                try {
                    file.read(position, bytes, start, length);
                } catch (EOFException cutOff) {
                    requireUnchanged();
                    throw cutOff;
                }
                requireUnchanged();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    /** Throws if it is known to have changed. */
    void requireUnchanged();
}
