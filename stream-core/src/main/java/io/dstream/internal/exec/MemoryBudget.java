package io.dstream.internal.exec;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.internal.MemoryPool;
import io.dstream.internal.Stress;
import io.dstream.spi.Diagnostic;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Divides the memory of a run among the things that can grow. Any thread may use it, once the run is planned.
 *
 * <p>Buffers are sized by the run's share of its {@link MemoryPool}. The limits past which something is an error are parts of the
 * whole pool, so that whether a run succeeds does not depend on the others.
 */
public final class MemoryBudget {
    private static final int MIN_SLOTS = 2;
    private static final int SLOTS_PER_THREAD = 3;

    /** The one thread that drives a ring cannot keep more busy. */
    private static final int MAX_SLOTS = 48;

    private static final long SMALLEST_USEFUL_SLOT = 1 << 20;

    /** Reservations may divide so many times the run's share. Beyond that its small buffers would make them slow. */
    private static final int MOST_SHARES_HELD = 3;

    /** The part of the memory, as one in so many, that reservations have however little is left. */
    private static final int RESERVE = 8;

    /** What the objects of one column buffer take, however few its rows. */
    public static final int BYTES_PER_BUFFER = 100;

    /** Stands for the buffers of whatever reads a plan, which nobody counts. */
    private static final int UNCOUNTED_BUFFERS = 64;

    private static final int UNCOUNTED_BUFFERS_OF_LANE = 8;

    /** A reservation may always hold about so many columns of a chunk. */
    private static final int FEWEST_COLUMNS_HELD = 4;

    private static final int SMALLEST_PAGE = 64;

    /** Larger pages are no faster to read and write. */
    private static final int LARGEST_PAGE = 1 << 18;

    final MemoryPool.Lease lease;

    private final long total;
    private final long share;
    private final int threads;
    private final Profile profile;
    private final boolean forcesSpill;
    private int sources = 1;
    private long buffers;
    private long planBytes;
    private long held;
    private int holders;
    private int activeHolders;

    MemoryBudget(Settings settings, Profile profile, @Nullable RunContext outer, @Nullable RunContext replaced) {
        MemoryPool pool = MemoryPool.of(settings);
        this.profile = profile;
        this.lease = replaced == null
                ? pool.admit(this, outer == null ? null : outer.budget.lease)
                : pool.admitInPlaceOf(this, replaced.budget.lease);
        this.total = settings.memory();
        this.share = lease.share;
        this.threads = settings.threads();
        this.forcesSpill = Stress.FORCED_SPILL.isOn(settings);
    }

    public static MemoryBudget of(Run run) {
        return RunContext.of(run).budget;
    }

    /** Returns the bytes for the ring of one source or sink, whatever the threads. */
    public long ring() {
        return forRows() / Math.max(4, 2L * sources);
    }

    /** Returns the slots in the ring of one source or sink: enough that no thread waits, if memory allows. */
    public int ringSlots() {
        long wanted = threads == 1 ? MIN_SLOTS : Math.min(threads * SLOTS_PER_THREAD, MAX_SLOTS);
        return (int) Math.max(MIN_SLOTS, Math.min(wanted, ring() / SMALLEST_USEFUL_SLOT));
    }

    /** Returns as many of those slots, at least one, as have room for so many column buffers each. */
    public int ringSlots(long buffersInSlot) {
        return (int) Math.max(1, Math.min(ringSlots(), ring() / BYTES_PER_BUFFER / Math.max(buffersInSlot, 1)));
    }

    /** Returns the bytes for all the buffers of one slot. */
    public long slot() {
        return ring() / ringSlots();
    }

    /** Returns the bytes for one record of a file. */
    public long record() {
        return total / 4;
    }

    /** Counts one more source that is read beside the others. Call it while planning, before any ring is made. */
    public void countSource() {
        sources++;
    }

    /**
     * Counts what steps take, before it is made, or throws if there is no room for it.
     *
     * @param moreBuffers the column buffers that they fill for each chunk
     * @param moreBytes what they take however short the chunks are
     */
    public void countSteps(long moreBuffers, long moreBytes) {
        buffers += moreBuffers;
        planBytes += moreBytes;
        lease.take(moreBytes);
        requireRoomForSteps(planBytes);
    }

    /**
     * Throws unless there is room for steps whose objects take so many bytes. Those cannot spill, so it is the heap that bounds
     * them: a small budget does not refuse what fits.
     */
    public static void requireRoomForSteps(long bytes) {
        long limit = Runtime.getRuntime().maxMemory() / 2;
        if (bytes > limit) {
            throw new ResourceException(Diagnostic.of(
                            "The pipeline has too many steps and columns: even one row at a time, they take more than "
                                    + describe(limit)
                                    + ", half of the heap. Select fewer columns first, write the table between two"
                                    + " shorter pipelines, or raise the heap (-Xmx).")
                    .as(ResourceException.Kind.OVER_BUDGET));
        }
    }

    /** Returns the bytes for one column of a chunk that passes between steps. All their buffers share a quarter. */
    public long columnBytes() {
        return Math.max(forRows() / 4 / (buffers + UNCOUNTED_BUFFERS), Long.BYTES);
    }

    /** Returns the bytes for one column of the morsels in all lanes of a pipeline together. */
    public long columnBytesOfLanes() {
        return Math.max(forRows() / 4 / (buffers + UNCOUNTED_BUFFERS_OF_LANE), Long.BYTES);
    }

    /** Returns as many lanes as are wanted, or fewer if there is no room for the objects of the steps in each. */
    public int lanes(int wanted) {
        return (int) Math.max(1, Math.min(wanted, share / 8 / Math.max(planBytes, 1)));
    }

    /** Returns the rows for a chunk that passes between steps: as many as are wanted, or fewer if memory is short. */
    public int chunkRows(int wanted) {
        return (int) Math.min(wanted, columnBytes() / Long.BYTES);
    }

    /** Returns the bytes for a page that holds such a chunk of so many columns, as records. */
    public int pageBytes(int columns) {
        // A record has a header, and mostly a key.
        long bytes = forcesSpill ? 0 : columnBytes() * (columns + 2);
        return (int) Math.max(SMALLEST_PAGE, Math.min(bytes, LARGEST_PAGE));
    }

    /** Returns the share of something that grows until it spills. */
    public MemoryReservation newReservation() {
        return new MemoryReservation(this);
    }

    /** Returns the limit of a reservation that holds so many bytes. */
    synchronized long limitFor(long own, boolean isActive) {
        long leftOfShare = share - MemoryPool.buffersOf(share) - planBytes - (held - own);
        // Other runs may hold the pool for long, as an idle stream does, so half of the share is certain.
        long left = Math.max(Math.min(lease.leftInPool() + own, MOST_SHARES_HELD * share), leftOfShare / 2);
        long least = Math.min(share / RESERVE / (holders + 1), FEWEST_COLUMNS_HELD * columnBytes());
        return forcesSpill
                ? 0
                : Math.max(Math.max(left / 3 * 2, least), isActive ? share / RESERVE / activeHolders : 0);
    }

    synchronized void countHeld(long before, long after) {
        if (after != before) {
            lease.take(after - before);
        }
        held += after - before;
        holders += Long.signum(after) - Long.signum(before);
    }

    synchronized void countActive(int more) {
        activeHolders += more;
    }

    /** Counts bytes that went to a temporary file for want of memory. */
    public void countSpilled(long bytes) {
        profile.countSpilled(bytes);
    }

    /** Returns the bytes that the run can count on: all of the budget, unless others were using it when the run started. */
    public long share() {
        return share;
    }

    /** Returns the bytes for the buffers of one step, source or sink that could also work with fewer. */
    public long workspace() {
        return share / 4;
    }

    /** Returns the most bytes for what one step holds and cannot spill. */
    public long step() {
        return total / 4;
    }

    /** Returns the bytes for one chunk in user code. Its buffers are copied as they grow, which takes as much again. */
    public long chunk() {
        return total / 2;
    }

    public long frame() {
        return total;
    }

    /** Returns what rings and chunks are sized by. They give way to a huge plan, by up to half. */
    private long forRows() {
        return share - Math.min(planBytes, share) / 2;
    }

    /** Returns the failure of something that the user asked to hold and that takes more than its share. */
    public ResourceException exceeded(Object what, long limit, Object alternative) {
        return new ResourceException(Diagnostic.of(
                        what,
                        " takes more than " + describe(limit) + ", its share of the memory budget. ",
                        alternative,
                        ", or raise the heap (-Xmx) or the budget.")
                .as(ResourceException.Kind.OVER_BUDGET));
    }

    /** Returns a size as people read it, such as {@code 1.5 MiB}. */
    public static String describe(long bytes) {
        boolean large = bytes >= 1 << 20;
        String number = String.format(Locale.ROOT, "%.1f", (double) bytes / (large ? 1 << 20 : 1 << 10));
        return number.replace(".0", "") + (large ? " MiB" : " KiB");
    }
}
