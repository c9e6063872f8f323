package io.dstream.sources.parquet.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.internal.pipeline.StreamSequence;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The scans of Parquet files. Neighbours that have the columns of all are one pipeline, and any other is aligned alone. */
final class ParquetScan implements StreamSequence {
    private final ParquetFiles files;
    private final Request request;
    private final DoubleConsumer partRead;

    /** If not, each file runs only the tests that it can, and the filter follows all the same. */
    private final boolean areAllAligned;

    private @Nullable ScanFilter filter;
    private @Nullable Dstream current;
    private int nextFile;

    ParquetScan(ParquetFiles files, Request request) {
        this.files = files;
        this.request = request;
        this.partRead = Progress.of(request.run()).scanListener();
        this.areAllAligned = files.endOfAligned(0) == files.count();
    }

    @Override
    public boolean takeFilter(Supplier<ScanFilter> offered) {
        if (filter != null) {
            return false;
        }
        filter = offered.get();
        return areAllAligned;
    }

    private @Nullable ScanFilter filterOf(int file, Request own) {
        return filter == null || areAllAligned
                ? filter
                : files.union().filterOf(files.schemaOf(file), filter, own.columns());
    }

    @Override
    public @Nullable Dstream next() {
        close();
        if (nextFile < files.count()) {
            int first = nextFile;
            int end = Math.max(files.endOfAligned(first), first + 1);
            nextFile = end;
            current = files.union()
                    .scan(
                            files.name(first),
                            files.schemaOf(first),
                            request,
                            own -> MorselScan.of(
                                    new ParquetMorsels(files, first, end, own, filterOf(first, own), this::report),
                                    own.run()));
        }
        return current;
    }

    private void report(long bytes) {
        request.run().settings().monitor().progress("reading", bytes, files.bytes());
        // Without a filter, the rows that come out tell it exactly.
        if (filter != null) {
            partRead.accept((double) bytes / (double) files.bytes());
        }
    }

    @Override
    public long numObs() {
        return request.ranges().isEmpty() && filter == null ? files.rows() : -1;
    }

    @Override
    public void rewind() {
        close();
        nextFile = 0;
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
