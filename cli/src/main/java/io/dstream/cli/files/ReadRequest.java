package io.dstream.cli.files;

import io.dstream.Field;
import io.dstream.Source;
import io.dstream.cli.console.CommandContext;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What was asked of a reader, whatever its format.
 *
 * @param noted the columns that a folder of partitions says its files have
 */
record ReadRequest(
        @Nullable Integer chunkSize,
        @Nullable String sourceColumn,
        List<Field> noted,
        TextArguments options,
        CommandContext context) {

    /** Returns how to read the files inside a folder of partitions. */
    ReadRequest ofParts(List<Field> columns, @Nullable String fileColumn) {
        return new ReadRequest(null, fileColumn, columns, options, context);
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

    /** Gives a reader the options that all have, by its own methods for them. */
    <S extends Source> S apply(S plain, BiFunction<S, Integer, S> sized, BiFunction<S, String, S> named) {
        S source = chunkSize == null ? plain : sized.apply(plain, chunkSize);
        return sourceColumn == null ? source : named.apply(source, sourceColumn);
    }
}
