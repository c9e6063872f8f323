package io.dstream.sources.partitioned;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.ValueRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A partitioned folder as one run found it: its files, and where each of its columns comes from. */
final class FolderPlan {
    /** No column of a file has this name. */
    private static final String FILE_COLUMN = "\0file";

    final Schema schema;
    /** The columns of the files, and last the path of each row's file. */
    final Schema stored;
    /** By the position of a column that the folders give, its value for each file. */
    final Map<Integer, Column> keys = new HashMap<>();

    final List<Path> files;
    private final Partitioned.FileReader reader;
    private final List<Field> known;
    private final boolean namesFiles;
    /** The source of all files, if it takes them all to find the types. */
    private final @Nullable Source whole;

    FolderPlan(Listing listing, Partitioned.FileReader reader, boolean isText, @Nullable String sourceColumn, Run run) {
        this.files = listing.files;
        this.reader = reader;
        this.namesFiles = sourceColumn != null;
        List<Field> noted = listing.noted.fields().stream()
                .filter(field -> isText && !listing.keys.contains(field.name()))
                .toList();
        whole = isText && noted.isEmpty() ? reader.read(files, noted, FILE_COLUMN) : null;
        stored = (whole != null ? whole : reader.read(files.subList(0, 1), noted, FILE_COLUMN)).draftSchema(run);
        List<Field> inFiles = stored.fields().subList(0, stored.size() - 1);
        known = isText ? noted : inFiles;

        Map<String, Field> found = new LinkedHashMap<>();
        inFiles.forEach(field -> found.put(field.name(), field));
        Map<String, Column> values = keyValues(listing, found);
        values.forEach((name, column) -> found.put(name, new Field(name, column.type())));
        List<Field> fields = inNotedOrder(found, listing.noted);
        if (sourceColumn != null) {
            fields.add(new Field(sourceColumn, Type.STRING));
        }
        schema = Schema.of(fields);
        values.forEach((name, column) -> keys.put(schema.position(name), column));
    }

    /** A key that the files hold too, as those of Polars do, has their type. If the names are not of it, the files win. */
    private static Map<String, Column> keyValues(Listing listing, Map<String, Field> inFiles) {
        Map<String, Column> values = new LinkedHashMap<>();
        for (int key = 0; key < listing.keys.size(); key++) {
            String name = listing.keys.get(key);
            List<@Nullable String> texts = listing.values(key);
            Field inFile = inFiles.get(name);
            if (inFile != null) {
                KeyValues.parse(texts, inFile.type()).ifPresent(column -> values.put(name, column));
            } else if (listing.noted.names().contains(name)) {
                Type type = listing.noted.field(name).type();
                values.put(name, KeyValues.parse(texts, type).orElseGet(() -> KeyValues.infer(texts)));
            } else {
                values.put(name, KeyValues.infer(texts));
            }
        }
        return values;
    }

    private static List<Field> inNotedOrder(Map<String, Field> found, Schema noted) {
        Set<String> names = new LinkedHashSet<>(noted.names());
        names.retainAll(found.keySet());
        names.addAll(found.keySet());
        return names.stream().map(found::get).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Returns the position among the {@link #stored} columns of one that is not among the {@link #keys}. */
    int storedPosition(int position) {
        boolean isSourceColumn = namesFiles && position == schema.size() - 1;
        return stored.position(
                isSourceColumn ? FILE_COLUMN : schema.field(position).name());
    }

    /** Returns the files that some ranges do not rule out, if there are any. */
    Optional<Source> filesWithin(Map<Integer, ValueRange> ranges) {
        if (whole != null) {
            return Optional.of(whole);
        }
        List<Path> kept = IntStream.range(0, files.size())
                .filter(file -> !isRuledOut(file, ranges))
                .mapToObj(files::get)
                .toList();
        return kept.isEmpty() ? Optional.empty() : Optional.of(reader.read(kept, known, FILE_COLUMN));
    }

    private boolean isRuledOut(int file, Map<Integer, ValueRange> ranges) {
        for (Map.Entry<Integer, ValueRange> range : ranges.entrySet()) {
            Column values = keys.get(range.getKey());
            if (values != null
                    && ValueRange.of(values.slice(file, file + 1))
                            .intersect(range.getValue())
                            .isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
