package io.dstream.sources.saved;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.codec.TableFile;
import io.dstream.sources.FileLists;
import org.jspecify.annotations.Nullable;

/** A scan of saved files, one after another. */
final class LoadScan extends BaseDstream {
    private final SavedFiles files;
    private final Request request;
    private final boolean namesSource;
    private final StringColumnBuffer sourceNames = new StringColumnBuffer();
    private @Nullable OpenFile current;
    private int fileIndex;
    private long rowsBefore;
    private long bytesRead;

    private record OpenFile(TableFile file, Dstream blocks) {}

    LoadScan(Schema schema, SavedFiles files, Request request, boolean namesSource) {
        super(schema);
        this.files = files;
        this.request = request;
        this.namesSource = namesSource;
    }

    @Override
    protected @Nullable Chunk produce() {
        for (; fileIndex < files.count(); fileIndex++) {
            if (current == null) {
                TableFile file = files.reopen(fileIndex);
                current = new OpenFile(file, file.scan(request, rowsBefore));
                rowsBefore += file.rows();
            }
            if (advance(current.blocks())) {
                Chunk chunk = current.blocks().chunk();
                return namesSource ? withSource(chunk) : chunk;
            }
            closeFile();
        }
        return null;
    }

    private boolean advance(Dstream blocks) {
        Run run = request.run();
        long readBefore = run.bytesRead();
        boolean hasRows;
        try {
            hasRows = blocks.next();
        } finally {
            // A file that was written to in place explains any failure, and spoils rows that had none.
            files.requireUnchanged(fileIndex);
        }
        bytesRead += run.bytesRead() - readBefore;
        run.settings().monitor().progress("reading", bytesRead, files.blockBytes());
        return hasRows;
    }

    private Chunk withSource(Chunk chunk) {
        FileLists.fillWithName(sourceNames, files.name(fileIndex), chunk.size());
        Column[] columns = new Column[schema().size()];
        for (int position = 0; position < columns.length - 1; position++) {
            if (chunk.has(position)) {
                columns[position] = chunk.column(position);
            }
        }
        columns[columns.length - 1] = sourceNames.column();
        return Chunk.of(schema(), chunk.size(), columns, schema().isSegmented() ? chunk.segments() : null);
    }

    @Override
    public long numObs() {
        return request.rowWork() == null && request.ranges().isEmpty() ? files.rows() : super.numObs();
    }

    @Override
    protected void rewind() {
        closeFile();
        fileIndex = 0;
        rowsBefore = 0;
        bytesRead = 0;
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        for (int index = 0; index < files.count(); index++) {
            files.requireUnchanged(index);
        }
    }

    @Override
    protected void release() {
        closeFile();
    }

    private void closeFile() {
        if (current != null) {
            current.blocks().close();
            current.file().close();
            current = null;
        }
    }
}
