package io.dstream.sources.saved.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.exec.RunContext;
import org.jspecify.annotations.Nullable;

/** A scan of saved files, one after another. */
final class SavedFileScan extends BaseDstream {
    private final SavedFiles files;
    private final Request request;
    private @Nullable OpenFile current;
    private int fileIndex;
    private long rowsBefore;
    private long bytesRead;

    private record OpenFile(TableFile file, Dstream blocks) {}

    SavedFileScan(SavedFiles files, Request request) {
        super(files.union().schemaAfter(request));
        this.files = files;
        this.request = request;
    }

    @Override
    protected @Nullable Chunk produce() {
        for (; fileIndex < files.count(); fileIndex++) {
            if (current == null) {
                current = open(files.reopen(fileIndex));
            }
            if (advance(current.blocks())) {
                return current.blocks().chunk();
            }
            closeFile();
        }
        return null;
    }

    private OpenFile open(TableFile file) {
        try {
            Request ofFile = files.union().requestFor(files.path(fileIndex), file.schema(), request);
            Dstream blocks = file.scan(ofFile, rowsBefore);
            rowsBefore += file.rows();
            return new OpenFile(file, blocks);
        } catch (RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    private boolean advance(Dstream blocks) {
        Run run = request.run();
        long readBefore = RunContext.of(run).bytesRead();
        boolean hasRows;
        try {
            hasRows = blocks.next();
        } finally {
            // A file that was written to in place explains any failure, and spoils rows that had none.
            files.requireUnchanged(fileIndex);
        }
        bytesRead += RunContext.of(run).bytesRead() - readBefore;
        run.settings().monitor().progress("reading", bytesRead, files.blockBytes());
        return hasRows;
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
