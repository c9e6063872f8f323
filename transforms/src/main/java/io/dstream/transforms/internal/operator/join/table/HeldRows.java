package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Progress;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one table of a join, in memory, with the reservation that they and all that is made of them are charged to. */
public final class HeldRows implements AutoCloseable {
    final RowPages pages;
    final KeyedColumns layout;
    final RowSummary summary;
    final Run run;

    /** The rows until they have been scanned or indexed. */
    final Progress.Rows unread;

    private final MemoryReservation reservation;
    private long bytes;
    private @Nullable IntegerSet denseKeys;

    HeldRows(
            RowPages pages,
            KeyedColumns layout,
            RowSummary summary,
            long bytes,
            MemoryReservation reservation,
            Progress.Rows unread,
            Run run) {
        this.unread = unread;
        this.pages = pages;
        this.layout = layout;
        this.summary = summary;
        this.reservation = reservation;
        this.run = run;
        charge(bytes);
    }

    public int size() {
        return pages.size();
    }

    /** Returns the rows as the start of a pipeline, in which each will become about so many. */
    public Dstream scan(long growth) {
        return pages.scan(growth, unread);
    }

    void charge(long more) {
        bytes += more;
        reservation.hold(bytes);
    }

    /** Returns the set of the one key, if that is an integer whose values lie close together. */
    @Nullable
    IntegerSet denseKeys() {
        if (denseKeys == null && layout.hasLongKey() && IntegerSet.suits(summary.firstKey(), size(), run)) {
            denseKeys = integersOf(layout.keys()[0], summary.firstKey());
        }
        return denseKeys;
    }

    private IntegerSet integersOf(int position, ValueRange range) {
        charge(IntegerSet.bytes(range));
        return new IntegerSet(pages, position, range);
    }

    /** Returns a filter of the values of a key, given by its index among the keys. It is exact for dense integers. */
    public KeyFilter filter(int key) {
        IntegerSet exact = denseKeys();
        if (exact != null) {
            return new ValueFilter(exact, size(), summary.firstKey());
        }
        int position = layout.keys()[key];
        ValueRange range = rangeOf(position);
        if (KeyedColumns.isPlainLong(layout.schema().field(position).type()) && IntegerSet.suits(range, size(), run)) {
            return new ValueFilter(integersOf(position, range), size(), range);
        }
        BloomFilter hashed = new BloomFilter(pages, position);
        charge(hashed.bytes());
        return new ValueFilter(hashed, size(), range);
    }

    private ValueRange rangeOf(int position) {
        ValueRange[] ranges = new ValueRange[pages.parts()];
        Arrays.fill(ranges, RowSummary.NONE.firstKey());
        pages.visit(
                ranges.length,
                part -> (rows, first) ->
                        ranges[part] = RowSummary.union(ranges[part], ValueRange.of(rows.column(position))));
        return Arrays.stream(ranges).reduce(RowSummary::union).orElseThrow();
    }

    @Override
    public void close() {
        unread.setLeft(0);
        reservation.release();
    }
}
