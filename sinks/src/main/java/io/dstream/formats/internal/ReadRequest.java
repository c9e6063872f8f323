package io.dstream.formats.internal;

import io.dstream.Field;
import io.dstream.Source;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What was asked of a reader, whatever its format.
 *
 * @param noted the columns that a folder of partitions says its files have
 */
public record ReadRequest(
        @Nullable Integer chunkSize, @Nullable String sourceColumn, List<Field> noted, FormatOptions options) {
    /** Asks for a table with no more than the options of its format. */
    public ReadRequest(FormatOptions options) {
        this(null, null, List.of(), options);
    }

    /** Returns how to read the files inside a folder of partitions. */
    ReadRequest ofParts(List<Field> columns, @Nullable String fileColumn) {
        return new ReadRequest(null, fileColumn, columns, options);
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
