package io.dstream.sources.partitioned;

import io.dstream.Cursor;
import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A folder of {@code COL=value} folders as one table, with a column for each level. It is immutable.
 *
 * <p>Files are read in order of name, leaving out those that start with a point or an underscore. A folder that dstream
 * wrote gives its columns in their order and types. Folders that a simple filter rules out are skipped.
 */
public final class Partitioned implements Source {
    private final Path folder;
    private final FileReader reader;
    private final boolean isText;
    private final @Nullable String sourceColumn;
    private final int chunkSize;
    private List<Path> latestFiles = List.of();
    private @Nullable Source latest;

    /** Reads files of one format. */
    public interface FileReader {
        /**
         * Returns the files as one table.
         *
         * @param known the columns that are known to be in them, if any
         * @param fileColumn the name of a last column that is to hold the path of each row's file
         */
        Source read(List<Path> files, List<Field> known, String fileColumn);
    }

    private Partitioned(Path folder, FileReader reader, boolean isText, @Nullable String sourceColumn, int chunkSize) {
        this.folder = folder;
        this.reader = reader;
        this.isText = isText;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Reads files that hold their own types, as in {@code read(folder, Parquet::read)}. They need the same columns. */
    public static Partitioned read(Path folder, Function<Path, Source> format) {
        FileReader reader = (files, known, fileColumn) ->
                FileSequence.of(files, format).sourceColumn(fileColumn).expecting(known);
        return new Partitioned(folder, reader, false, null, DEFAULT_CHUNK_SIZE);
    }

    /** Reads CSV files. */
    public static Partitioned readCsv(Path folder) {
        return readText(folder, (files, known, fileColumn) -> {
            Csv csv = Csv.read(files).sourceColumn(fileColumn);
            return known.isEmpty() ? csv : declare(csv, known);
        });
    }

    /** Reads CSV partitions as dstream wrote them: with known types, lists and records as text, and empty rows as nulls. */
    public static Csv declare(Csv files, List<Field> written) {
        Csv declared = files.keepEmptyRows();
        for (Field field : written) {
            declared = declared.type(field.name(), field.type().isNested() ? Type.STRING : field.type());
        }
        return declared;
    }

    /** Reads files of text. Unless dstream wrote them, their types must fit all files, so that none can be skipped. */
    public static Partitioned readText(Path folder, FileReader reader) {
        return new Partitioned(folder, reader, true, null, DEFAULT_CHUNK_SIZE);
    }

    /** Returns the data files in a folder, in the order of reading. */
    public static List<Path> files(Path folder) {
        return new Listing(folder).files;
    }

    /** Adds a last column with the name of each row's file. */
    public Partitioned sourceColumn(String name) {
        return new Partitioned(folder, reader, isText, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees. */
    public Partitioned chunkSize(int rows) {
        return new Partitioned(folder, reader, isText, sourceColumn, Cursor.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).schema;
    }

    @Override
    public Dstream scan(Request request) {
        return new FolderScan(within(request.run()), request);
    }

    private FolderPlan within(Run run) {
        return run.stateOf(
                this,
                FolderPlan.class,
                () -> new FolderPlan(new Listing(folder), this::readFiles, isText, sourceColumn, run));
    }

    /** A run that guessed wrong types is tried again, and needs the same source, which has learnt the right ones. */
    private synchronized Source readFiles(List<Path> files, List<Field> known, String fileColumn) {
        if (!known.isEmpty()) {
            return reader.read(files, known, fileColumn);
        }
        if (latest == null || !files.equals(latestFiles)) {
            latest = reader.read(files, known, fileColumn);
            latestFiles = files;
        }
        return latest;
    }

    @Override
    public String toString() {
        return "read the partitions in " + folder;
    }
}
