package io.dstream.sources.partitioned.internal;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.union.FileSchemas;
import io.dstream.sources.internal.union.FileUnion;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Files that hold their own types, each read by a source of its own, as one run found them. */
public record TypedPartFiles(List<Path> files, Function<Path, Source> format, FileUnion union)
        implements PartFiles, Source {
    /** Opens each file for its columns, or only the first if that has just those that an intact note gives. */
    public static TypedPartFiles survey(
            List<Path> files, Function<Path, Source> format, NotedColumns noted, @Nullable String sourceColumn) {
        FileLists.noteTable(files);
        Function<Path, Source> sources = remembering(format);
        FileSchemas<Path> schemas = new FileSchemas<>(sources);
        Schema first = sources.apply(files.get(0)).schema();
        schemas.add(files.get(0), first);
        if (!noted.isIntact() || !new HashSet<>(noted.inFiles()).equals(new HashSet<>(first.fields()))) {
            for (Path file : files.subList(1, files.size())) {
                schemaUnlessDamaged(sources.apply(file)).ifPresent(schema -> schemas.add(file, schema));
            }
        }
        return new TypedPartFiles(files, sources, schemas.unite(noted.inFiles(), sourceColumn));
    }

    /**
     * A source may have made a pass to find its types, which a new one would repeat. But it may be the user's and of any size, so it
     * is kept only while the heap has room.
     */
    private static Function<Path, Source> remembering(Function<Path, Source> format) {
        Map<Path, SoftReference<Source>> made = new HashMap<>();
        return file -> {
            SoftReference<Source> earlier = made.get(file);
            Source source = earlier == null ? null : earlier.get();
            if (source == null) {
                source = format.apply(file);
                made.put(file, new SoftReference<>(source));
            }
            return source;
        };
    }

    /** A damaged file fails when it is read, which a filter on the keys may spare it. */
    private static Optional<Schema> schemaUnlessDamaged(Source file) {
        try {
            return Optional.of(file.schema());
        } catch (DataException damaged) {
            return Optional.empty();
        }
    }

    @Override
    public Schema schema() {
        return union.schema();
    }

    @Override
    public boolean isInEveryFile(int position) {
        return union.isInEveryFile(position);
    }

    @Override
    public Source including(List<Path> some) {
        return new TypedPartFiles(some, format, union);
    }

    @Override
    public long estimatedRows(Run run) {
        return guessRows(files, schema());
    }

    /** Guesses the rows of some files from their sizes alone, at eight bytes for a value. */
    public static long guessRows(List<Path> files, Schema schema) {
        long bytes = 0;
        for (Path file : files) {
            bytes += FilePaths.sizeOrZero(file);
        }
        return bytes / Long.BYTES / Math.max(schema.size(), 1);
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(schema(), new FileSequenceScan(this, request), request.run());
    }
}
