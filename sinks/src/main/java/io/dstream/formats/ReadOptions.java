package io.dstream.formats;

import io.dstream.Schema;
import org.jspecify.annotations.Nullable;

/** The options with which {@link Formats} reads any format. It is immutable. */
public final class ReadOptions {
    final @Nullable String format;
    final @Nullable String sourceColumn;
    final @Nullable Integer chunkSize;
    final @Nullable Schema schema;

    private ReadOptions(
            @Nullable String format,
            @Nullable String sourceColumn,
            @Nullable Integer chunkSize,
            @Nullable Schema schema) {
        this.format = format;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
        this.schema = schema;
    }

    /** Returns the options that go by the names of the files, and add no column. */
    public static ReadOptions defaults() {
        return new ReadOptions(null, null, null, null);
    }

    /** Reads a format such as {@code parquet} or {@code csv.gz}, whatever the names of the files. */
    public ReadOptions withFormat(String extension) {
        return new ReadOptions(extension, sourceColumn, chunkSize, schema);
    }

    /** Adds a last column with the name of each row's file. */
    public ReadOptions withSourceColumn(String name) {
        return new ReadOptions(format, name, chunkSize, schema);
    }

    /** Sets the rows in each chunk that user code sees. */
    public ReadOptions withChunkSize(int rows) {
        return new ReadOptions(format, sourceColumn, rows, schema);
    }

    /** Demands just these columns, in any order, and checks all their values. Text is read as their types, and other formats must have them. */
    public ReadOptions withSchema(Schema columns) {
        return new ReadOptions(format, sourceColumn, chunkSize, columns);
    }
}
