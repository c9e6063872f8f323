package io.dstream.sources.internal.io;

import io.dstream.Run;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A regular file, with the glob or folder that gave it, if one did. */
record FileInput(Path path, @Nullable String pattern) implements Input {
    /** The JDK reads through a native buffer, and one this small stays in the cache. */
    private static final int LONGEST_READ = 1 << 16;

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public InputStream open(Run run) throws IOException {
        return new FilterInputStream(version().open()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = in.read(bytes, offset, length);
                RunContext.of(run).countBytesRead(Math.max(count, 0));
                return count;
            }

            @Override
            public int read() throws IOException {
                int value = in.read();
                RunContext.of(run).countBytesRead(value < 0 ? 0 : 1);
                return value;
            }
        };
    }

    /** Other file systems are read in order, since a seek may cost a request to a server, or unpacking an entry again. */
    @Override
    public boolean canSeek() {
        return FilePaths.isLocal(path) && path.toFile().isFile();
    }

    /** A channel would give the compiler far more to do, and an interrupt would close it and so pass for a fault of the file. */
    @Override
    public int read(long position, byte[] bytes, int from, int to) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(position);
            return fill(file, bytes, from, to);
        }
    }

    /** A loop soon counts as hot, so it is kept apart from opening the file, which is much to compile. */
    private static int fill(RandomAccessFile file, byte[] bytes, int from, int to) throws IOException {
        int end = from;
        int count = 0;
        while (count >= 0 && end < to) {
            count = file.read(bytes, end, Math.min(to - end, LONGEST_READ));
            end += Math.max(count, 0);
        }
        return end - from;
    }

    @Override
    public Input pinned() throws IOException {
        return PinnedFile.of(this);
    }

    @Override
    public long size() {
        return FilePaths.sizeOrZero(path);
    }

    @Override
    public FileVersion version() throws IOException {
        if (ShieldedFiles.isDirectory(path)) {
            throw new IOException("it is a folder. Name the files in it, for example by a glob such as *.csv");
        }
        return FileVersion.of(path);
    }
}
