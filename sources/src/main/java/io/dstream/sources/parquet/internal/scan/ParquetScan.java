package io.dstream.sources.parquet.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import org.jspecify.annotations.Nullable;

/** The scans of Parquet files, one after another. */
final class ParquetScan implements StreamSequence {
    private final ParquetFiles files;
    private final Request request;
    private final long totalBytes;
    private @Nullable Dstream current;
    private int nextFile;
    private long bytesBefore;

    ParquetScan(ParquetFiles files, Request request) {
        this.files = files;
        this.request = request;
        long bytes = 0;
        for (int index = 0; index < files.count(); index++) {
            bytes += files.size(index);
        }
        totalBytes = bytes;
    }

    @Override
    public @Nullable Dstream next() {
        if (current != null) {
            close();
            files.requireUnchanged(nextFile - 1);
            bytesBefore += files.size(nextFile - 1);
        }
        if (nextFile < files.count()) {
            current = open(nextFile++);
        }
        return current;
    }

    private Dstream open(int index) {
        ParquetInput file = files.reopen(index);
        try {
            ParquetFooter footer = files.footer(index, file);
            return files.union()
                    .scan(
                            file.name(),
                            footer.schema(),
                            request,
                            own -> MorselScan.of(new ParquetFileScan(file, footer, own, this), own.run()));
        } catch (RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    /** Hears how far the open file has been read. */
    void report(long bytesOfFile) {
        request.run()
                .settings()
                .monitor()
                .progress("reading", Math.min(bytesBefore + bytesOfFile, totalBytes), totalBytes);
    }

    /** Throws if the open file was written to in place, which explains any failure and spoils rows that had none. */
    void requireUnchanged() {
        files.requireUnchanged(nextFile - 1);
    }

    @Override
    public long numObs() {
        return request.ranges().isEmpty() ? files.rows() : -1;
    }

    @Override
    public void rewind() {
        close();
        nextFile = 0;
        bytesBefore = 0;
        for (int index = 0; index < files.count(); index++) {
            files.requireUnchanged(index);
        }
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
