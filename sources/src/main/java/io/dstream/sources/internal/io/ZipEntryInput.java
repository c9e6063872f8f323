package io.dstream.sources.internal.io;

import io.dstream.Run;
import io.dstream.internal.exec.FileVersion;
import io.dstream.sources.internal.zip.ZipArchive;
import java.io.IOException;
import java.io.InputStream;

/** A file in a zip archive, by its name there. */
public record ZipEntryInput(ZipArchive archive, String entry) implements Input {
    @Override
    public String name() {
        return archive.path().resolve(entry).toString();
    }

    @Override
    public InputStream open(Run run) throws IOException {
        return archive.open(entry, () -> new FileInput(archive.path(), null).open(run));
    }

    @Override
    public long size() {
        try {
            return archive.packedSize(entry);
        } catch (IOException reportedOnOpening) {
            return 0;
        }
    }

    @Override
    public FileVersion version() throws IOException {
        return FileVersion.of(archive.path());
    }
}
