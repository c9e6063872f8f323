package io.dstream;

import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.OwnedStream;
import io.dstream.internal.pipeline.NotInlined;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a scan into the chunks that user code is promised: one whole segment each, or a fixed number of rows.
 *
 * <p>It copies only what spans chunks of the scan. All else is one set of views, moved along, so that tiny segments
 * allocate nothing.
 */
final class Cursor extends BaseDstream {
    private static final int DEFAULT_CELLS = 1_000_000;

    private final Dstream scan;
    private final int chunkSize;
    private final MemoryBudget budget;
    private final ChunkBuffer collected;
    private final Chunk view;
    private final BooleanSupplier readOn = this::readOn;

    /** The first row of the scan's chunk that is not yet handed out, or -1 if there is no such chunk. */
    private int position = -1;

    /** The size of the next chunk if it is fixed by {@link #moveTo}, or else 0. */
    private int fixedSize;

    /** Creates a cursor over a scan. Closing it closes the scan. */
    Cursor(Dstream scan, int chunkSize, Run run) {
        super(scan.schema());
        this.scan = scan;
        this.chunkSize = rowsPerChunk(chunkSize, scan.schema());
        this.budget = MemoryBudget.of(run);
        this.collected = new ChunkBuffer(scan.schema());
        this.view = newView(scan.schema());
        if (scan instanceof OwnedStream owned) {
            owned.expectReadAhead();
        }
    }

    static int rowsPerChunk(int chunkSize, Schema schema) {
        int forWidth = Math.max(DEFAULT_CELLS / Math.max(schema.size(), 1), 1);
        return chunkSize == Source.DEFAULT_CHUNK_SIZE ? Math.min(chunkSize, forWidth) : chunkSize;
    }

    @Override
    protected @Nullable Chunk produce() {
        return showPartOfScanned() || NotInlined.call(readOn) ? view : null;
    }

    /** Shows the next rows if they all lie in the chunk that the scan is at, and tells whether so. */
    private boolean showPartOfScanned() {
        if (!hasRowsAtHand()) {
            return false;
        }
        Chunk input = scan.chunk();
        boolean segmented = schema().isSegmented();
        int start = position;
        int end = segmented ? input.segmentEnd(start) : start + Math.min(wantedRows(), input.size() - start);
        boolean isWhole = segmented ? end < input.size() : end - start == wantedRows();
        if (isWhole) {
            position = end;
            show(input, start, end);
        }
        return isWhole;
    }

    private int wantedRows() {
        return fixedSize > 0 ? fixedSize : chunkSize;
    }

    /** Shows the next rows, for which it moves the scan on, and tells whether there were any. */
    private boolean readOn() {
        boolean isUsedUp = !hasRowsAtHand();
        if (!hasMoreRows()) {
            if (scan instanceof OwnedStream owned) {
                owned.complete();
            }
            return false;
        }
        if (isUsedUp && showPartOfScanned()) {
            return true;
        }
        collected.clear();
        if (schema().isSegmented()) {
            collectSegment(scan.chunk().segments().raw(position));
        } else {
            collectRows(wantedRows());
        }
        show(collected.chunk(), 0, collected.size());
        return true;
    }

    /** Skips the first rows, and returns the chunk of a size that another cursor over the same rows has after them. */
    Chunk moveTo(long rowsBefore, int size) {
        for (long left = rowsBefore; left > 0 && hasMoreRows(); ) {
            int skipped = (int) Math.min(left, scan.chunk().size() - position);
            position += skipped;
            left -= skipped;
        }
        fixedSize = size;
        try {
            if (!next() || view.size != size) {
                throw new DataException("A source that defers columns gave other rows when it was scanned again.");
            }
            return view;
        } finally {
            fixedSize = 0;
        }
    }

    private boolean hasRowsAtHand() {
        return position >= 0 && position < scan.chunk().size();
    }

    private boolean hasMoreRows() {
        if (!hasRowsAtHand()) {
            position = scan.next() ? 0 : -1;
        }
        return position >= 0;
    }

    private void collectSegment(long segment) {
        long bytes = 0;
        while (hasMoreRows() && scan.chunk().segments().raw(position) == segment) {
            int end = scan.chunk().segmentEnd(position);
            bytes += scan.chunk().byteSize(position, end);
            if (bytes > budget.chunk()) {
                throw budget.exceeded(
                        "One segment, which next() hands out whole,",
                        budget.chunk(),
                        "Select fewer columns, unsegment() first, use built-in steps such as aggregate");
            }
            collect(end);
        }
    }

    /** Rows of very long text end a chunk early, since only what the user asked for may exceed the budget. */
    private void collectRows(int wanted) {
        long bytes = 0;
        while (collected.size() < wanted && (fixedSize > 0 || bytes < budget.chunk() / 2) && hasMoreRows()) {
            int end =
                    position + Math.min(wanted - collected.size(), scan.chunk().size() - position);
            bytes += scan.chunk().byteSize(position, end);
            if (fixedSize > 0 && bytes > budget.chunk()) {
                throw budget.exceeded(
                        "A chunk that was cut before a column of very long text was asked for",
                        budget.chunk(),
                        "Select that column before open()");
            }
            collect(end);
        }
    }

    private void collect(int end) {
        collected.append(scan.chunk(), position, end);
        position = end;
    }

    private void show(Chunk chunk, int from, int to) {
        show(view, chunk, from, to);
    }

    /** Returns a chunk that {@link #show} can move from some rows to others. */
    static Chunk newView(Schema schema) {
        return new Chunk(schema, new Column[schema.size() + 1], 0);
    }

    static Chunk show(Chunk view, Chunk chunk, int from, int to) {
        for (int index = 0; index < view.columns.length; index++) {
            Column column = chunk.columns[index];
            if (column != null) {
                Column shown = view.columns[index];
                if (shown == null) {
                    shown = viewOf(column);
                    view.columns[index] = shown;
                }
                shown.pointAt(column, from, to);
            }
        }
        view.size = to - from;
        return view;
    }

    private static Column viewOf(Column like) {
        Column view = like.newView();
        if (view instanceof LongColumn longs) {
            longs.converted = new DoubleColumnBuffer(Type.FLOAT64);
        } else if (view instanceof DoubleColumn doubles) {
            doubles.converted = new LongColumnBuffer(Type.INT64);
        }
        return view;
    }

    @Override
    protected void rewind() {
        position = -1;
        scan.reset();
    }

    @Override
    public long numObs() {
        return scan.numObs();
    }

    @Override
    protected void release() {
        scan.close();
    }
}
