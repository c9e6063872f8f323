package io.dstream.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Writes a generated table as plain CSV. */
final class GeneratedCsv {
    private static final int ROWS_PER_WRITE = 1024;

    private GeneratedCsv() {}

    /** The last argument adds the fields of the row with a given number, counted from 0. */
    static void write(Path file, List<String> names, int rows, BiConsumer<RowText, Integer> fields) throws IOException {
        write(file, names, IntStream.range(0, rows)::iterator, fields);
    }

    static <T> void write(Path file, List<String> names, Iterable<T> rows, BiConsumer<RowText, T> fields)
            throws IOException {
        RowText text = new RowText(Shape.PLAIN);
        names.forEach(text::add);
        text.endRow();
        try (OutputStream output = Files.newOutputStream(file)) {
            long written = 0;
            for (T row : rows) {
                fields.accept(text, row);
                text.endRow();
                if (++written % ROWS_PER_WRITE == 0) {
                    text.drainTo(output);
                }
            }
            text.drainTo(output);
        }
    }
}
