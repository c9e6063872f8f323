package io.dstream.sources.internal.io;

import io.dstream.Run;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.RunContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A regular file, with the glob or folder that gave it, if one did. */
record FileInput(Path path, @Nullable String pattern) implements Input {
    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public InputStream open(Run run) throws IOException {
        return new ProxyInputStream(version().open()) {
            @Override
            protected void afterRead(int count) {
                RunContext.of(run).countBytesRead(Math.max(count, 0));
            }
        };
    }

    @Override
    public long size() {
        return path.toFile().length();
    }

    @Override
    public FileVersion version() throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("it is a folder. Name the files in it, for example by a glob such as *.csv");
        }
        return FileVersion.of(path);
    }
}
