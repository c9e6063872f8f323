package io.dstream.sources.bcols.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scan of a Bcols folder: the columns are decompressed in parallel, and advance in step. */
public final class BcolsScan extends BaseDstream {
    private static final int SMALLEST_WINDOW = 64;
    private static final int LARGEST_WINDOW = 1 << 17;

    /** A value of one byte takes eight more as a long. */
    private static final int BYTES_PER_WINDOW_BYTE = 9;

    private final List<BcolsColumnFile> files;
    private final Run run;
    private final List<BcolsColumnBytes> windows = new ArrayList<>();
    private final List<BcolsDecoder> decoders = new ArrayList<>();
    private long rowsBefore;

    public BcolsScan(Schema schema, List<BcolsColumnFile> files, Request request) {
        super(schema);
        this.files = files;
        this.run = request.run();
        start();
    }

    private void start() {
        long share = MemoryBudget.of(run).slot()
                * MemoryBudget.of(run).ringSlots()
                / BYTES_PER_WINDOW_BYTE
                / Math.max(files.size(), 1);
        for (BcolsColumnFile file : files) {
            BcolsColumnBytes window =
                    new BcolsColumnBytes(file, run, (int) Math.max(SMALLEST_WINDOW, Math.min(share, LARGEST_WINDOW)));
            windows.add(window);
            decoders.add(new BcolsDecoder(window));
        }
    }

    @Override
    protected @Nullable Chunk produce() {
        if (windows.isEmpty()) {
            return null;
        }
        Workers.of(run)
                .forEach(windows.size(), position -> windows.get(position).fill());
        BcolsColumnBytes fewest = Collections.min(windows, Comparator.comparingInt(BcolsColumnBytes::values));
        int rows = fewest.values();
        if (rows == 0) {
            requireAllEndedLike(fewest);
            return null;
        }
        Column[] columns = new Column[decoders.size()];
        Arrays.setAll(columns, position -> decoders.get(position).next(rows, rowsBefore));
        rowsBefore += rows;
        return Chunk.of(schema(), columns);
    }

    private void requireAllEndedLike(BcolsColumnBytes ended) {
        for (BcolsColumnBytes window : windows) {
            if (window.values() > 0) {
                throw new DataException(Diagnostic.of("The columns are of unequal length: " + ended.file.name()
                                + " ends after " + Messages.count(rowsBefore, "row") + ", but " + window.file.name()
                                + " goes on.")
                        .at(Place.of(ended.file.path().toString()))
                        .inColumn(ended.file.field().name()));
            }
        }
    }

    @Override
    protected void rewind() {
        release();
        rowsBefore = 0;
        start();
        files.forEach(file -> file.version().requireCurrent());
    }

    @Override
    protected void release() {
        windows.forEach(BcolsColumnBytes::close);
        windows.clear();
        decoders.clear();
    }
}
