package io.dstream.sources.bcols.internal;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The file of one column, as a run first found it. */
public record BcolsColumnFile(Field field, Dtype dtype, Path path, FileVersion version) {
    public static BcolsColumnFile find(Path folder, String name, String dtypeName) {
        Diagnostic subject =
                Messages.aboutFile(folder, ": column " + Messages.quote(name)).inColumn(name);
        if (!BcolsFolder.isFileName(name)) {
            throw new DataException(Diagnostic.of(subject, " has a name that is no file name."));
        }
        Dtype dtype = Dtype.named(dtypeName)
                .orElseThrow(() -> new DataException(Diagnostic.of(
                                subject,
                                " has the type " + Messages.quote(dtypeName)
                                        + ". The types of Bcols are: "
                                        + Messages.list(Stream.of(Dtype.values())
                                                .map(Dtype::toString)
                                                .toList()) + ".")
                        .about(dtypeName)));
        // Where there are both, Go takes this one.
        Path snappy = folder.resolve(name + BcolsFolder.SNAPPY);
        Path path = Files.exists(snappy) ? snappy : folder.resolve(name + BcolsFolder.GZIP);
        return new BcolsColumnFile(new Field(name, dtype.type()), dtype, path, FileVersion.ofInput(path));
    }

    /** Returns the decompressed bytes. */
    InputStream open() throws IOException {
        version.requireCurrent();
        InputStream stream = version.open();
        boolean isGzip = path.toString().endsWith(BcolsFolder.GZIP);
        return isGzip ? Compression.GZIP.decompress(stream) : new SnappyFrames(stream);
    }

    /** Returns words that start with the name of this file. */
    Diagnostic diagnostic(String rest) {
        return Messages.aboutFile(path, rest).inColumn(field.name());
    }

    String name() {
        return Messages.visible(path.toString());
    }
}
