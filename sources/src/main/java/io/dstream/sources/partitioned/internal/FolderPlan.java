package io.dstream.sources.partitioned.internal;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.ValueRange;
import io.dstream.sources.internal.io.FileLists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A partitioned table as one run found it: its files, and where each of its columns comes from. */
public final class FolderPlan {
    public final Schema schema;
    public final List<Path> files;
    public final PartFiles parts;
    /** By the position of a column that the folders give, its value for each file. */
    public final Map<Integer, Column> keys = new HashMap<>();

    private final boolean namesFiles;
    private final Map<String, PartitionValues> keyTexts = new LinkedHashMap<>();

    /** Takes the files, and a way to find the folders above each that give it keys, by their columns. */
    public FolderPlan(
            List<Path> files,
            Function<Path, Map<String, Path>> keyFolders,
            NotedColumns noted,
            PartFiles parts,
            @Nullable String sourceColumn) {
        this.files = files;
        this.parts = parts;
        this.namesFiles = sourceColumn != null;
        findKeys(keyFolders, noted);
        Map<String, Field> found = new LinkedHashMap<>();
        parts.schema().fields().subList(0, parts.schema().size() - 1).forEach(field -> found.put(field.name(), field));
        Map<String, Column> values = new LinkedHashMap<>();
        keyTexts.forEach((name, texts) ->
                keyValues(name, texts, found.get(name), noted.all()).ifPresent(column -> values.put(name, column)));
        values.forEach((name, column) -> found.put(name, new Field(name, column.type())));
        List<Field> fields = inNotedOrder(found, noted.all());
        if (sourceColumn != null) {
            fields.add(new Field(sourceColumn, Type.STRING));
        }
        schema = parts.schema().withFields(fields);
        values.forEach((name, column) -> keys.put(schema.position(name), column));
    }

    private void findKeys(Function<Path, Map<String, Path>> keyFolders, NotedColumns noted) {
        for (int file = 0; file < files.size(); file++) {
            for (Map.Entry<String, Path> key : keyFolders.apply(files.get(file)).entrySet()) {
                keyTexts.computeIfAbsent(key.getKey(), name -> new PartitionValues(files.size()))
                        .set(file, HiveNames.value(key.getValue()));
            }
        }
        // A column whose last files were replaced is null throughout, like a key that no folder names.
        for (Field field : noted.inFiles()) {
            if (parts.schema().find(field.name()) < 0) {
                keyTexts.putIfAbsent(field.name(), new PartitionValues(files.size()));
            }
        }
    }

    /** The files may hold a key too, as those of Polars do. Then their values count, and the folders' only fill gaps. */
    private Optional<Column> keyValues(String name, PartitionValues texts, @Nullable Field inFiles, Schema noted) {
        if (inFiles != null) {
            return parts.isInEveryFile(parts.schema().position(name)) ? Optional.empty() : texts.parse(inFiles.type());
        }
        Optional<Column> asNoted =
                noted.names().contains(name) ? texts.parse(noted.field(name).type()) : Optional.empty();
        return asNoted.or(() -> Optional.of(texts.infer()));
    }

    private static List<Field> inNotedOrder(Map<String, Field> found, Schema noted) {
        Set<String> names = new LinkedHashSet<>(noted.names());
        names.retainAll(found.keySet());
        names.addAll(found.keySet());
        return names.stream().map(found::get).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Returns the position of a column among those of some of the files, or -1 if only the folders give it. */
    int storedPosition(int position, Schema stored) {
        boolean isSourceColumn = namesFiles && position == schema.size() - 1;
        String name =
                isSourceColumn ? PartFiles.FILE_COLUMN : schema.field(position).name();
        int found = stored.find(name);
        return found >= 0
                        && keys.containsKey(position)
                        && !stored.field(found).name().equals(name)
                ? -1
                : found;
    }

    /** Returns the files that some ranges do not rule out. */
    List<Path> filesWithin(Map<Integer, ValueRange> ranges) {
        BitSet kept = new BitSet();
        kept.set(0, files.size());
        ranges.forEach((position, range) -> {
            Column values = keys.get(position);
            if (values != null && storedPosition(position, parts.schema()) < 0) {
                IntStream.range(0, files.size())
                        .filter(file -> ValueRange.of(values.slice(file, file + 1))
                                .intersect(range)
                                .isEmpty())
                        .forEach(kept::clear);
            }
        });
        return kept.stream().mapToObj(files::get).toList();
    }

    /** Tells the user of a key that is read, though some files are in no folder for it. */
    void noteMissingKeys(Request request) {
        keyTexts.forEach((name, texts) -> {
            int position = schema.position(name);
            BitSet lacking = texts.lacking();
            if (!lacking.isEmpty() && request.columns().get(position) && storedPosition(position, parts.schema()) < 0) {
                request.run()
                        .notice(FileLists.lacks(
                                files.get(lacking.nextSetBit(0)), List.of(name), lacking.cardinality()));
            }
        });
    }
}
