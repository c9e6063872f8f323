package io.dstream.sources.partitioned;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.internal.union.MissingColumnNotices;
import io.dstream.sources.partitioned.internal.FolderPlan;
import io.dstream.sources.partitioned.internal.NotedColumns;
import io.dstream.sources.partitioned.internal.PartFiles;
import io.dstream.sources.partitioned.internal.PartitionColumns;
import io.dstream.sources.partitioned.internal.TextPartFiles;
import io.dstream.sources.partitioned.internal.TypedPartFiles;
import io.dstream.spi.Notation;
import io.dstream.spi.TextSource;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A folder of {@code COL=value} folders as one table, with a column for each level. It is immutable.
 *
 * <p>Files are read in order of name, leaving out those that start with a point or an underscore, and their columns match by
 * name. A folder that dstream wrote gives its columns in their order and types. Folders that a simple filter rules out are
 * skipped. A {@link Listing} in place of the folder reads the matches of a glob, with their keys.
 */
public final class Partitioned extends ChunkedSource<Partitioned> implements TextSource {
    private final String description;
    private final Supplier<Listing> listing;
    private final PartsReader reader;
    private final @Nullable String sourceColumn;

    private interface PartsReader {
        PartFiles read(List<Path> files, NotedColumns noted, Run run);

        /** Returns this reader with a change to each source of text that it makes. */
        default PartsReader with(UnaryOperator<TextSource> change) {
            return this;
        }
    }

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

    private Partitioned(
            String description, Supplier<Listing> listing, PartsReader reader, @Nullable String sourceColumn) {
        this.description = description;
        this.listing = listing;
        this.reader = reader;
        this.sourceColumn = sourceColumn;
    }

    private static Partitioned of(Path folder, PartsReader reader) {
        return new Partitioned(folder.toString(), () -> Listing.ofFolder(folder), reader, null);
    }

    private static Partitioned of(Listing files, PartsReader reader) {
        return new Partitioned(files.toString(), files::current, reader, null);
    }

    /**
     * Reads files that hold their own types, as in {@code read(folder, Parquet::read)}. Each file of text would have its layout and
     * types found apart from the others, which is slower than {@link #readCsv} or {@link #readText}.
     */
    public static Partitioned read(Path folder, Function<Path, Source> format) {
        return of(folder, typed(format));
    }

    /** Reads files that hold their own types, as in {@code read(Listing.of("trips/year=202?"), Parquet::read)}. */
    public static Partitioned read(Listing files, Function<Path, Source> format) {
        return of(files, typed(format));
    }

    private static PartsReader typed(Function<Path, Source> format) {
        return (files, noted, run) -> TypedPartFiles.survey(files, format, noted, PartFiles.FILE_COLUMN);
    }

    /** Reads CSV files. */
    public static Partitioned readCsv(Path folder) {
        return readText(folder, Partitioned::csv);
    }

    /** Reads CSV files. */
    public static Partitioned readCsv(Listing files) {
        return readText(files, Partitioned::csv);
    }

    private static Source csv(List<Path> files, List<Field> known, String fileColumn) {
        Csv csv = Csv.read(files).sourceColumn(fileColumn);
        return known.isEmpty() ? csv : declare(csv, known);
    }

    /** Reads CSV partitions as dstream wrote them: with known types, lists and records as text, and empty rows as nulls. */
    public static Csv declare(Csv files, List<Field> written) {
        Csv declared = files.header().skip(0).keepAllRows().keepEmptyRows();
        for (Field field : written) {
            declared = declared.type(field.name(), field.type().isNested() ? Type.STRING : field.type());
        }
        return declared;
    }

    /** Reads files of text. Unless dstream wrote them, their types must fit all files, so that none can be skipped. */
    public static Partitioned readText(Path folder, FileReader reader) {
        return of(folder, new TextReader(reader));
    }

    /** Reads files of text, like those of a folder. */
    public static Partitioned readText(Listing files, FileReader reader) {
        return of(files, new TextReader(reader));
    }

    /** Returns the data files in a folder, in the order of reading. */
    public static List<Path> files(Path folder) {
        return Listing.ofFolder(folder).files();
    }

    /** Adds a last column with the name of each row's file. */
    public Partitioned sourceColumn(String name) {
        return new Partitioned(description, listing, reader, name).chunkSize(chunkSize());
    }

    @Override
    public Partitioned keepingSpacesIn(Set<String> columns) {
        return with(text -> text.keepingSpacesIn(columns));
    }

    @Override
    public Partitioned asText(String column) {
        return with(text -> text.asText(column));
    }

    private Partitioned with(UnaryOperator<TextSource> change) {
        PartsReader changed = reader.with(change);
        return changed.equals(reader)
                ? this
                : new Partitioned(description, listing, changed, sourceColumn).chunkSize(chunkSize());
    }

    @Override
    public @Nullable Notation notation(String column, Run run) {
        FolderPlan plan = within(run);
        return plan.keys.containsKey(plan.schema.find(column)) ? null : plan.parts.notation(column);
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
    public long estimatedRows(Run run) {
        FolderPlan plan = within(run);
        return TypedPartFiles.guessRows(plan.files, plan.schema);
    }

    @Override
    public Dstream scan(Request request) {
        return PartitionColumns.scan(within(request.run()), request);
    }

    private FolderPlan within(Run run) {
        return RunContext.of(run).stateOf(this, FolderPlan.class, () -> {
            Listing found = listing.get();
            found.announce(run::notice);
            NotedColumns noted = NotedColumns.of(found.files());
            FolderPlan plan = new FolderPlan(
                    found.files(), found::keyFolders, noted, reader.read(found.files(), noted, run), sourceColumn);
            FileSystem fileSystem = found.files().get(0).getFileSystem();
            MissingColumnNotices.in(run)
                    .addFiller((file, column) -> plan.keys.containsKey(plan.schema.find(column))
                            && found.keyFolders(fileSystem.getPath(file)).containsKey(column));
            return plan;
        });
    }

    @Override
    public String inputName() {
        return "the partitions in " + description;
    }

    private static final class TextReader implements PartsReader {
        private final FileReader reader;
        private final Map<List<Field>, Source> byKnownColumns = new HashMap<>();
        private List<Path> latestFiles = List.of();

        TextReader(FileReader reader) {
            this.reader = reader;
        }

        @Override
        public PartFiles read(List<Path> files, NotedColumns noted, Run run) {
            return new TextPartFiles(files, noted, reader, this::readAll, run);
        }

        /** A run that guessed wrong types is tried again, and needs the same source, which has learnt the right ones. */
        private synchronized Source readAll(List<Path> files, List<Field> known, String fileColumn) {
            if (!files.equals(latestFiles)) {
                byKnownColumns.clear();
                latestFiles = files;
            }
            return byKnownColumns.computeIfAbsent(known, unused -> reader.read(files, known, fileColumn));
        }

        @Override
        public PartsReader with(UnaryOperator<TextSource> change) {
            return new TextReader((files, known, fileColumn) -> {
                Source parts = reader.read(files, known, fileColumn);
                return parts instanceof TextSource text ? change.apply(text) : parts;
            });
        }
    }
}
