package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a stream for as long as they fit in memory with their index, and passes on the rest. Columns are copied in
 * turns of their own, so that several workers fill the table at once. It serves one pass.
 */
public final class RowCollector implements MorselOperator {
    /** What the index of a row's bounds takes while it is built. */
    public static final int BYTES_PER_BOUNDED_ROW = 48;

    /** What a text or a list takes to be ranked, beside its bytes. */
    private static final int BYTES_PER_RANKED_VALUE = 32;

    private static final int MOST_TURNS = 16;
    private static final int MOST_ROWS = 1 << 29;

    /** Large enough that collectors allocate a page of longs where it will stay. */
    private static final int MOST_PAGE_ROWS = 1 << 19;

    /** Pages are sized by the first rows, which may be far longer than the rest. */
    private static final int FEWEST_PAGE_ROWS = 64;

    private static final long USUAL_PAGE_BYTES = 1 << 27;
    private static final int PAGES_IN_LIMIT = 16;

    /** What the rows of each key take once they are grouped, and the number of each row's key until then. */
    private static final int GROUPING_BYTES_PER_ROW = 4 * Integer.BYTES;

    private final KeyedColumns layout;
    private final Run run;
    private final int[] positions;
    private final long textColumns;
    private final long[] rowsOfTurn;
    private final MemoryReservation reservation;
    private final Progress.Rows unread;
    private long mostRows = MOST_ROWS;
    private boolean ignoresBudget;
    private @Nullable Consumer<Chunk> eviction;

    /** The rows that lanes have been given, whether or not their turns have come. */
    private final AtomicLong arrived = new AtomicLong();

    private volatile @Nullable RowPages pages;
    private int pageBits;
    private RowSummary summary = RowSummary.NONE;
    private long bytesOfLastPage;
    private volatile boolean isFull;
    private int fullTurns;

    /** The rows that are kept, apart from any that lanes took after a bad one. */
    private int delivered;

    public RowCollector(KeyedColumns layout, Run run) {
        this.layout = layout;
        this.run = run;
        this.unread = Progress.of(run).heldRows();
        BitSet kept = layout.columns();
        kept.set(layout.schema().size(), layout.schema().isSegmented());
        this.positions = kept.stream().toArray();
        this.textColumns = layout.gathered().stream()
                .filter(position -> layout.schema().field(position).type().equals(Type.STRING))
                .count();
        this.rowsOfTurn =
                new long[Math.min(positions.length, Math.min(run.settings().threads(), MOST_TURNS))];
        this.reservation = MemoryBudget.of(run).newReservation();
    }

    /** Has it keep no more than so many rows, even if the budget has room. */
    public void limitTo(long rows) {
        mostRows = Math.min(rows, MOST_ROWS);
    }

    /** Has it keep all rows, whatever they take. */
    public void ignoreBudget() {
        ignoresBudget = true;
    }

    /** Has it use the reserve of the budget, for work that would crawl without memory. */
    public void useReserve() {
        reservation.setActive(true);
    }

    /** Has it hand over its rows once it is full, on a worker and before it passes any on, and then free them. */
    public void evictTo(Consumer<Chunk> taker) {
        eviction = taker;
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public int turns() {
        return rowsOfTurn.length;
    }

    @Override
    public boolean readsAll() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new CollectingLane(morsel);
    }

    /** Tells whether some rows did not fit. */
    public boolean isFull() {
        return isFull;
    }

    /** Returns the rows that were kept and not evicted, once no lane is at work on them. It must be called, to free them. */
    public synchronized HeldRows finish(boolean addsNullRow) {
        long size = pages == null ? 0 : summary.rows();
        RowPages rows = pages == null ? new RowPages(layout.schema(), positions, 0, run) : pages;
        pages = null;
        isFull = true;
        rows.freeze((int) Math.min(delivered, size), addsNullRow ? layout.output() : new BitSet());
        reservation.setActive(false);
        return new HeldRows(rows, layout, summary, size == 0 ? 0 : bytesOfPages(summary), reservation, unread, run);
    }

    /** The first turn to meet some rows decides on them, and has by then seen all earlier ones. */
    private synchronized @Nullable RowPages pagesFor(int turn, RowSummary more) {
        if (!isFull && rowsOfTurn[turn] == summary.rows()) {
            isFull = !admit(more);
        }
        boolean isKept = rowsOfTurn[turn] < summary.rows();
        rowsOfTurn[turn] += more.rows();
        if (!isKept && eviction != null && rowsOfTurn[turn] - more.rows() == summary.rows() && ++fullTurns == turns()) {
            evict(eviction);
        }
        return isKept ? pages : null;
    }

    private boolean admit(RowSummary more) {
        if (pages == null) {
            long pageBytes = Math.min(reservation.limit() / PAGES_IN_LIMIT, USUAL_PAGE_BYTES);
            long fitting = Math.max(pageBytes * more.rows() / more.bytes(), FEWEST_PAGE_ROWS);
            long rows = Stress.TINY_MORSELS.isOn(run.settings()) ? 4 : Math.min(fitting, MOST_PAGE_ROWS);
            pageBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(rows);
            pages = new RowPages(layout.schema(), positions, pageBits, run);
        }
        RowSummary all = summary.plus(more);
        long inPage = bytesOfLastPage + more.bytes();
        long bytes = bytesOfPages(all) + Math.max(bytesOfIndex(all), bytesOfSparePages(all));
        boolean fits = reservation.hold(bytes) || ignoresBudget;
        if (!fits || all.rows() > mostRows || inPage > RowPages.MOST_PAGE_BYTES) {
            reservation.hold(bytesOfPages(summary));
            return false;
        }
        bytesOfLastPage = all.rows() >>> pageBits == summary.rows() >>> pageBits ? inPage : more.bytes();
        summary = all;
        unread.add(more.rows());
        return true;
    }

    /** The last page has room to spare, and so has the text of each. A column of a page is a buffer and a view of it. */
    private long bytesOfPages(RowSummary rows) {
        long page = bytesOfPage(rows);
        return rows.bytes() * 9 / 8
                + (rows.rows() >>> pageBits) * positions.length * 2 * MemoryBudget.BYTES_PER_BUFFER
                + Math.min(ColumnPages.GROWTH * rows.bytes(), page + Math.max(page, bytesOfLastPage) / 2);
    }

    /** While rows arrive, pages are made ahead of them. Those are freed before the index is made, so the two share their memory. */
    private long bytesOfSparePages(RowSummary rows) {
        return Math.min(ColumnPages.SPARE_PAGES * bytesOfPage(rows), ColumnPages.GROWTH * rows.bytes());
    }

    private long bytesOfPage(RowSummary rows) {
        return (rows.bytes() / Math.max(rows.rows(), 1)) << pageBits;
    }

    private long bytesOfIndex(RowSummary rows) {
        boolean isDense = layout.hasLongKey() && IntegerSet.suits(rows.firstKey(), rows.rows(), run);
        return (GROUPING_BYTES_PER_ROW + CodedText.BYTES_PER_ROW * textColumns) * rows.rows()
                + (isDense ? IntegerSet.bytes(rows.firstKey()) : HashIndex.bytes(rows))
                + (layout.compared().isEmpty() ? 0 : bytesOfBounds(rows));
    }

    private long bytesOfBounds(RowSummary rows) {
        long ranked = layout.compared().stream()
                .mapToObj(position -> layout.schema().field(position).type())
                .filter(type -> type.isNested() || type.isHeldAsBytes())
                .limit(2)
                .count();
        return (BYTES_PER_BOUNDED_ROW + ranked * BYTES_PER_RANKED_VALUE) * rows.rows()
                + Math.min(ranked, 1) * rows.bytes();
    }

    private void evict(Consumer<Chunk> taker) {
        RowPages rows = Objects.requireNonNull(pages);
        rows.freeze((int) summary.rows(), new BitSet());
        for (int from = 0; from < rows.size(); ) {
            int to = rows.sliceEnd(from, MemoryBudget.of(run).chunkRows(RowPages.MORSEL_ROWS));
            taker.accept(rows.slice(from, to));
            from = to;
        }
        pages = null;
        unread.setLeft(0);
        reservation.release();
    }

    private final class CollectingLane implements Lane {
        private final Morsel morsel;
        private Chunk rows = Chunk.of(Schema.of());
        private RowSummary own = RowSummary.NONE;
        private @Nullable RowPages target;

        CollectingLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
            own = RowSummary.of(chunk, layout);
            long before = arrived.getAndAdd(chunk.size());
            RowPages known = pages;
            if (known != null && !isFull) {
                known.expect(before, before + chunk.size());
            }
        }

        @Override
        public void takeTurn(int turn) {
            target = pagesFor(turn, own);
            for (int index = turn; target != null && index < positions.length; index += turns()) {
                target.append(index, rows);
            }
        }

        @Override
        public @Nullable Chunk output() {
            if (target == null) {
                return rows;
            }
            target = null;
            int count = rows.size();
            morsel.onDelivery(() -> delivered += count);
            return null;
        }
    }
}
