package io.dstream.sources.parquet.internal.page;

import io.dstream.DstreamException;
import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.codec.MemoryPermits;
import io.dstream.sources.internal.codec.ScratchFile;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The memory of one scan, divided among the leaves that it reads. */
public final class ScanMemory implements AutoCloseable {
    private static final long SMALLEST_PIECE = 1 << 9;
    private static final long LARGEST_PIECE = 1 << 20;

    /** A leaf has three pieces, whose buffers grow beyond what they hold. */
    private static final int BYTES_PER_PIECE_BYTE = 6;

    /** The objects that read a leaf, with their smallest buffers. */
    private static final int BYTES_PER_LEAF = 5 << 10;

    /** A lane has buffers for the values of a leaf as they are stored, converted and copied. */
    private static final int BYTES_PER_VALUE = 24;

    private static final int FEWEST_MORSEL_ROWS = 1 << 8;
    private static final int MOST_MORSEL_ROWS = 1 << 15;

    /** A wide morsel is shorter, to stay near the processor. */
    private static final int MOST_MORSEL_VALUES = 1 << 18;

    private static final int ROWS_OF_WIDE_MORSEL = 1 << 13;

    /** What a buffer of a later step takes for a row, with the margin that the scheduler leaves. */
    private static final int STEP_BYTES_PER_ROW = 11;

    private static final int SMALLEST_PAGE = 1 << 12;
    private static final int LARGEST_ARRAY = 1 << 30;

    /** Ordinary values and dictionaries are read under any budget, so that a file does not depend on who wrote it. */
    private static final int ORDINARY = 8 << 20;

    /** The bytes from which a piece looks for a place to end. */
    public final long pieceBytes;

    /** The bytes of the largest page that a leaf holds. A larger one is read from disk a part at a time. */
    final long pageBytes;

    /** The bytes of the largest value or list. */
    public final long rowBytes;

    /** Where the pages and dictionaries lie that do not fit. */
    final ScratchFile spill;

    /** The memory in which workers decompress the pages that then go to disk. */
    final MemoryPermits scratch;

    /** The bytes of the pages that are held beyond those of the rows being read. */
    public final long aheadBytes;

    /** The most rows of a morsel. */
    public final int morselRows;

    /** The bytes that one column of a morsel should take. */
    public final long morselBytes;

    /** How many morsels have room at once. */
    public final int lanes;

    public final PagesAhead pagesAhead = new PagesAhead();

    final PagePool pool;

    /** Whether pages that fit may be held whole, for many morsels to decode. */
    final boolean holdsPages;

    private final boolean forcesSpill;
    private final long heldLimit;
    private final AtomicLong held = new AtomicLong();

    private ScanMemory(
            Settings settings, long ringShare, int slots, long pageShare, long recordShare, long stepRows, int leaves) {
        pieceBytes = Math.max(SMALLEST_PIECE, Math.min(ringShare / leaves / BYTES_PER_PIECE_BYTE, LARGEST_PIECE));
        pageBytes = Math.max(SMALLEST_PAGE, Math.min(pageShare / leaves, LARGEST_ARRAY));
        rowBytes = Math.max(ORDINARY, Math.min(recordShare, LARGEST_ARRAY));
        heldLimit = Math.max(2L * ORDINARY, 2 * recordShare);
        spill = new ScratchFile(settings.tempDir());
        scratch = new MemoryPermits(rowBytes / 2);
        forcesSpill = Stress.FORCED_SPILL.isOn(settings);
        aheadBytes = ringShare / 4;
        pool = new PagePool(ringShare / 4);
        long rowsOfLanes = ringShare / 2 / leaves / BYTES_PER_VALUE;
        holdsPages = rowsOfLanes >= FEWEST_MORSEL_ROWS && !forcesSpill;
        long best = Math.max(ROWS_OF_WIDE_MORSEL, Math.min(MOST_MORSEL_VALUES / leaves, MOST_MORSEL_ROWS));
        long fitting = Math.min(holdsPages ? rowsOfLanes : Long.MAX_VALUE, stepRows) / slots;
        morselRows = (int) Math.max(FEWEST_MORSEL_ROWS, Math.min(fitting, best));
        lanes = holdsPages ? (int) Math.min(slots, rowsOfLanes / morselRows) : slots;
        morselBytes = Math.max(SMALLEST_PIECE, Math.min(ringShare / 2 / leaves / lanes, pieceBytes));
    }

    public static ScanMemory of(Run run, int leaves) {
        MemoryBudget budget = MemoryBudget.of(run);
        return new ScanMemory(
                run.settings(),
                budget.ring(),
                budget.ringSlots(),
                budget.workspace(),
                budget.record(),
                budget.columnBytesOfLanes() / STEP_BYTES_PER_ROW,
                Math.max(leaves, 1));
    }

    /** Throws unless the heap has room for what each leaf in use takes under any budget. */
    public static void requireRoom(ParquetInput file, List<Leaf> leaves, List<RowGroup> groups) {
        long bytes = 0;
        for (Leaf leaf : groups.isEmpty() ? List.<Leaf>of() : leaves) {
            long plainBytes = groups.get(0).columns().get(leaf.index()).plainBytes;
            bytes += BYTES_PER_LEAF + 3 * Math.max(0, Math.min(plainBytes, SMALLEST_PAGE));
        }
        if (bytes > Runtime.getRuntime().maxMemory() / 3 * 2) {
            throw new ResourceException(Diagnostic.of(file + ": reading " + Messages.count(leaves.size(), "column")
                            + " at once takes about " + MemoryBudget.describe(bytes)
                            + ", more than two thirds of the heap. Select fewer columns, or raise the heap (-Xmx).")
                    .at(Place.of(file.name()))
                    .as(DstreamException.Kind.OVER_BUDGET));
        }
    }

    public static ScanMemory forSample(long bytes) {
        return new ScanMemory(Settings.defaults(), bytes * BYTES_PER_PIECE_BYTE, 1, ORDINARY, ORDINARY, 0, 1);
    }

    /** Frees the room on disk of leaves that are no longer read. */
    public void clearSpill() {
        spill.clear();
    }

    /** Tells whether to use a buffer again that took so many bytes. Buffers never shrink, so huge rows would add up. */
    public boolean mayKeep(long bytes) {
        return bytes <= 4 * pieceBytes;
    }

    @Override
    public void close() {
        spill.close();
        pool.clear();
    }

    /** The claim of one thing that is held whole, such as a dictionary. All those of a scan share one limit. */
    final class Claim {
        private long claimed;

        /** Call it before allocating. */
        void add(long bytes, String what) {
            claimed += bytes;
            if (held.addAndGet(bytes) > heldLimit || bytes > LARGEST_ARRAY) {
                throw ParquetDecodingException.tooLarge(what, bytes);
            }
        }

        /** Claims bytes for what could also spill, if that leaves half the limit for what cannot. Tells whether it did. */
        boolean tryAdd(long bytes) {
            claimed += bytes;
            if (held.addAndGet(bytes) > rowBytes || forcesSpill) {
                release();
                return false;
            }
            return true;
        }

        void release() {
            held.addAndGet(-claimed);
            claimed = 0;
        }
    }
}
