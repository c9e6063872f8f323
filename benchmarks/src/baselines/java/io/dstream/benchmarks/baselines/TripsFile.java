package io.dstream.benchmarks.baselines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** What a user knows of the input. */
record TripsFile(Path path, String shape) {
    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    static TripsFile from(String[] arguments) {
        return new TripsFile(Path.of(arguments[0]), arguments[1]);
    }

    boolean hasDecimalCommas() {
        return shape.equals("semicolon");
    }

    char separator() {
        return hasDecimalCommas() ? ';' : ',';
    }

    Reader open() throws IOException {
        InputStream stored = Files.newInputStream(path);
        return new InputStreamReader(
                shape.equals("gzip") ? new GZIPInputStream(stored, GZIP_BUFFER_BYTES) : stored, UTF_8);
    }
}
