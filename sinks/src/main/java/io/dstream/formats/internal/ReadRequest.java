package io.dstream.formats.internal;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What was asked of a reader, whatever its format.
 *
 * @param noted the columns that a folder of partitions says its files have
 * @param expected the columns that the table must have, apart from the source column
 */
public record ReadRequest(
        @Nullable Integer chunkSize,
        @Nullable String sourceColumn,
        List<Field> noted,
        @Nullable Schema expected,
        FormatOptions options) {
    /** Asks for a table with no more than the options of its format. */
    public ReadRequest(FormatOptions options) {
        this(null, null, List.of(), null, options);
    }

    /** Returns how to read the files inside a folder of partitions. */
    ReadRequest ofParts(List<Field> columns, @Nullable String fileColumn) {
        return new ReadRequest(null, fileColumn, columns, null, options);
    }

    /** Does the same for files of text. Unless a note gives their types, they must have the expected columns that are no keys. */
    ReadRequest ofTextParts(List<Path> files, List<Field> columns, String fileColumn) {
        if (expected == null || !columns.isEmpty() || files.isEmpty()) {
            return ofParts(columns, fileColumn);
        }
        List<Field> inFiles = new ArrayList<>(expected.fields());
        for (Path folder : files.get(0)) {
            inFiles.removeIf(field -> folder.toString().startsWith(field.name() + "="));
        }
        return new ReadRequest(null, fileColumn, columns, Schema.of(inFiles), options);
    }

    /** Returns a table that fails unless it has the expected columns. The readers of text see to that themselves. */
    public Source checking(Source table) {
        return expected == null || table instanceof Csv || table instanceof Jsonl
                ? table
                : new CheckedSource(table, expected, sourceColumn);
    }

    /** Returns the noted columns whose types the user has not chosen. */
    List<Field> declared() {
        return noted.stream()
                .filter(field -> !options.decidesType(field.name()))
                .toList();
    }

    boolean isPlain() {
        return chunkSize == null && sourceColumn == null;
    }

    /** Gives a reader the options that all have, by its own methods. A base class here would load every reader. */
    <S extends Source> S apply(S plain, BiFunction<S, Integer, S> sized, BiFunction<S, String, S> named) {
        S source = chunkSize == null ? plain : sized.apply(plain, chunkSize);
        return sourceColumn == null ? source : named.apply(source, sourceColumn);
    }
}
