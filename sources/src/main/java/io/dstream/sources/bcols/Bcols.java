package io.dstream.sources.bcols;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.bcols.internal.BcolsColumnFile;
import io.dstream.sources.bcols.internal.BcolsFolder;
import io.dstream.sources.bcols.internal.BcolsScan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads a Bcols folder, with its columns in order of name. It is immutable.
 *
 * <p>Nothing in the folder says how many rows there are, so every included column is decompressed, even if no step uses
 * it: only that shows whether their lengths agree.
 */
public final class Bcols extends ChunkedSource<Bcols> {
    private final Path folder;
    private final List<String> included;

    private Bcols(Path folder, List<String> included) {
        this.folder = folder;
        this.included = included;
    }

    /** Reads the folder that holds {@code dtypes.json}. */
    public static Bcols read(Path folder) {
        return new Bcols(folder, List.of());
    }

    /** Reads only the columns with exactly these names, and leaves the files of the others unopened. */
    public Bcols include(String... columns) {
        return new Bcols(folder, List.of(columns)).chunkSize(chunkSize());
    }

    @Override
    public Schema schema() {
        return survey().schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).schema();
    }

    @Override
    public Dstream scan(Request request) {
        Table table = within(request.run());
        return new BcolsScan(table.schema(), table.files(), request);
    }

    private Table within(Run run) {
        return RunContext.of(run).stateOf(this, Table.class, this::survey);
    }

    private Table survey() {
        Map<String, String> dtypes;
        try {
            dtypes = BcolsFolder.readDtypes(folder);
        } catch (IOException failure) {
            throw new ResourceException("read dtypes.json in " + Messages.visible(folder.toString()), failure);
        }
        for (String name : included) {
            if (!dtypes.containsKey(name)) {
                throw new PlanException(Messages.unknown("column", name, List.copyOf(dtypes.keySet())));
            }
        }
        if (!included.isEmpty()) {
            dtypes.keySet().retainAll(Set.copyOf(included));
        }
        List<BcolsColumnFile> files = new ArrayList<>();
        dtypes.forEach((name, dtype) -> files.add(BcolsColumnFile.find(folder, name, dtype)));
        return new Table(Schema.of(files.stream().map(BcolsColumnFile::field).toList()), files);
    }

    @Override
    public String inputName() {
        return folder.toString();
    }

    private record Table(Schema schema, List<BcolsColumnFile> files) {}
}
