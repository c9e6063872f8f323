package io.dstream.sources.saved.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.pipeline.StreamSequence;
import org.jspecify.annotations.Nullable;

/** The scans of saved files, one after another. */
final class SavedFileScan implements StreamSequence {
    private final SavedFiles files;
    private final Request request;
    private @Nullable TableFile file;
    private @Nullable Dstream blocks;
    private int nextFile;
    private long rowsBefore;
    private long bytesRead;

    SavedFileScan(SavedFiles files, Request request) {
        this.files = files;
        this.request = request;
    }

    @Override
    public @Nullable Dstream next() {
        close();
        if (nextFile < files.count()) {
            TableFile opened = files.reopen(nextFile);
            file = opened;
            long firstSegment = rowsBefore;
            rowsBefore += opened.rows();
            blocks = files.union()
                    .scan(
                            files.name(nextFile++),
                            opened.schema(),
                            request,
                            own -> opened.scan(own, firstSegment, this::report));
        }
        return blocks;
    }

    private void report(int bytes) {
        files.requireUnchanged(nextFile - 1);
        bytesRead += bytes;
        request.run().settings().monitor().progress("reading", bytesRead, files.blockBytes());
    }

    @Override
    public long numObs() {
        return request.ranges().isEmpty() ? files.rows() : -1;
    }

    @Override
    public void rewind() {
        close();
        nextFile = 0;
        rowsBefore = 0;
        bytesRead = 0;
        for (int index = 0; index < files.count(); index++) {
            files.requireUnchanged(index);
        }
    }

    @Override
    public void close() {
        if (blocks != null) {
            blocks.close();
            blocks = null;
        }
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
