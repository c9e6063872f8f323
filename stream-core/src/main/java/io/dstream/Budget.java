package io.dstream;

import java.util.Locale;

/** Divides the memory of a run among the things that can grow. */
public final class Budget {
    private static final int MIN_SLOTS = 2;
    private static final int SLOTS_PER_THREAD = 3;

    /** The one thread that drives a ring cannot keep more busy. */
    private static final int MAX_SLOTS = 48;

    private static final long SMALLEST_USEFUL_SLOT = 1 << 20;

    /** With a large budget, rings stop short of their shares, because larger blocks are no faster. */
    private static final long MOST_THAT_RINGS_TAKE = 256 << 20;

    /** However little is left, each allowance has its equal part of one in so many of the memory. */
    private static final int RESERVE = 8;

    private final long total;
    private final int threads;
    private final boolean forcesSpill;
    private long held;
    private int holders;
    private long spilled;

    Budget(Settings settings) {
        this.total = settings.memory();
        this.threads = settings.threads();
        this.forcesSpill = settings.stresses().contains(Stress.FORCED_SPILL);
    }

    /** Returns the slots in the ring of one source or sink: enough that no thread waits, if memory allows. */
    public int ringSlots() {
        long wanted = threads == 1 ? MIN_SLOTS : Math.min(threads * SLOTS_PER_THREAD, MAX_SLOTS);
        return (int) Math.max(MIN_SLOTS, Math.min(wanted, ring() / SMALLEST_USEFUL_SLOT));
    }

    /** Returns the bytes for all the buffers of one slot. */
    public long slot() {
        return ring() / ringSlots();
    }

    /** Returns the bytes for one record of a file. */
    public long record() {
        return total / 4;
    }

    /** Returns the share of something that grows until it spills. */
    public Allowance newAllowance() {
        return new Allowance(this);
    }

    /** Returns the limit of an allowance that holds so many bytes. */
    long limitFor(long own) {
        long left = total - Math.min(total / 3, MOST_THAT_RINGS_TAKE) - (held - own);
        return forcesSpill ? 0 : Math.max(left / 3 * 2, total / RESERVE / (holders + 1));
    }

    void countHeld(long before, long after) {
        held += after - before;
        holders += Long.signum(after) - Long.signum(before);
    }

    /** Counts bytes that went to a temporary file for want of memory. */
    public void countSpilled(long bytes) {
        spilled += bytes;
    }

    /** Returns the bytes counted so far as spilled. */
    public long spilled() {
        return spilled;
    }

    /** Returns the bytes for what one step holds and cannot spill. */
    public long step() {
        return total / 4;
    }

    /** Returns the bytes for one chunk in user code. Its buffers are copied as they grow, which takes as much again. */
    long chunk() {
        return total / 2;
    }

    /** Returns the bytes for one frame. */
    long frame() {
        return total;
    }

    private long ring() {
        return total / 4;
    }

    /** Returns the failure of something that the user asked to hold and that takes more than its share. */
    public ResourceException exceeded(String what, long share, String alternative) {
        return new ResourceException(what + " takes more than " + describe(share) + ", its share of the memory budget. "
                + alternative + ", or raise the heap (-Xmx) or the budget.");
    }

    /** Returns a size as people read it, such as {@code 1.5 MiB}. */
    public static String describe(long bytes) {
        boolean large = bytes >= 1 << 20;
        String number = String.format(Locale.ROOT, "%.1f", (double) bytes / (large ? 1 << 20 : 1 << 10));
        return number.replace(".0", "") + (large ? " MiB" : " KiB");
    }
}
