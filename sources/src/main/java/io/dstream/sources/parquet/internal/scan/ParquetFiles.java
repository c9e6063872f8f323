package io.dstream.sources.parquet.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.union.FileSchemas;
import io.dstream.sources.internal.union.FileUnion;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files as a run first found them. Only the footer of the first is kept, however many there are. */
public final class ParquetFiles implements Source {
    private final List<Path> paths;
    private final List<FileVersion> versions = new ArrayList<>();
    private final ParquetFooter first;
    private final Int96Survey int96;
    private final FileSchemas schemas = new FileSchemas(Parquet::read);
    private final FileUnion union;
    private long rows;
    private boolean mayHaveNanoseconds;

    private ParquetFiles(List<Path> paths, @Nullable String sourceColumn, Int96Survey int96) {
        this.paths = paths;
        this.int96 = int96;
        FileLists.noteTable(paths);
        try (ParquetInput file = new ParquetInput(paths.get(0))) {
            first = new ParquetFooter(file, int96);
            record(paths.get(0), file, first);
        }
        for (Path path : paths.subList(1, paths.size())) {
            try (ParquetInput file = new ParquetInput(path)) {
                record(path, file, new ParquetFooter(file, int96));
            }
        }
        union = schemas.unite(List.of(), sourceColumn);
    }

    /** Reads the footers, and reads them again if some INT96 timestamps prove to need another type than the usual. */
    public static ParquetFiles survey(List<Path> paths, @Nullable String sourceColumn) {
        ParquetFiles files = new ParquetFiles(paths, sourceColumn, Int96Survey.MICROSECONDS);
        Int96Survey found = files.mayHaveNanoseconds ? Int96Survey.of(files) : Int96Survey.MICROSECONDS;
        return found.isUsual() ? files : new ParquetFiles(paths, sourceColumn, found);
    }

    private void record(Path path, ParquetInput file, ParquetFooter footer) {
        versions.add(file.version());
        schemas.add(path, footer.schema());
        rows += footer.rows();
        mayHaveNanoseconds |= footer.mayHaveNanoseconds();
    }

    /** Opens a file, which must be as it was. */
    ParquetInput reopen(int index) {
        versions.get(index).requireCurrent();
        ParquetInput file = new ParquetInput(paths.get(index));
        if (!file.version().equals(versions.get(index))) {
            file.close();
            throw ResourceException.changed(file.name());
        }
        return file;
    }

    ParquetFooter footer(int index, ParquetInput file) {
        return index == 0 ? first : new ParquetFooter(file, int96);
    }

    int count() {
        return paths.size();
    }

    Path path(int index) {
        return paths.get(index);
    }

    @Override
    public Schema schema() {
        return union.schema();
    }

    @Override
    public long estimatedRows(Run run) {
        return rows;
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(schema(), new ParquetScan(this, request), request.run());
    }

    FileUnion union() {
        return union;
    }

    long rows() {
        return rows;
    }

    long size(int index) {
        return paths.get(index).toFile().length();
    }
}
