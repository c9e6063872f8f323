package io.dstream.sources.saved.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.internal.union.FileSchemas;
import io.dstream.sources.internal.union.FileUnion;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files as a run first found them. Only one is open at a time, however many there are. */
public final class SavedFiles implements Source {
    private final List<SeekableInput> inputs;
    private final FileUnion union;
    private long rows;
    private long blockBytes;

    public SavedFiles(List<SeekableInput> inputs, @Nullable String sourceColumn) {
        this.inputs = inputs;
        FileSchemas<SeekableInput> schemas = new FileSchemas<>(input -> new SavedFiles(List.of(input), null));
        for (int index = 0; index < inputs.size(); index++) {
            try (TableFile file = reopen(index)) {
                rows += file.rows();
                blockBytes += file.blockBytes();
                schemas.add(inputs.get(index), file.schema());
            }
        }
        union = schemas.unite(List.of(), sourceColumn);
    }

    /** Opens a file, which must be as it was. */
    TableFile reopen(int index) {
        try {
            return TableFile.open(inputs.get(index).open(), name(index));
        } catch (IOException failure) {
            throw ResourceException.unreadable(name(index), failure);
        }
    }

    void requireUnchanged(int index) {
        inputs.get(index).requireUnchanged();
    }

    int count() {
        return inputs.size();
    }

    String name(int index) {
        return inputs.get(index).toString();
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
        return MorselScan.of(schema(), new SavedFileScan(this, request), request.run());
    }

    FileUnion union() {
        return union;
    }

    long blockBytes() {
        return blockBytes;
    }

    long rows() {
        return rows;
    }
}
