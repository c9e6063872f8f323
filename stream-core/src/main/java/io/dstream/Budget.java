package io.dstream;

import java.util.Locale;

/** Divides the memory of a run among the things that can grow. */
public final class Budget {
    private static final int MIN_SLOTS = 2;
    private static final int SLOTS_PER_THREAD = 3;

    /** The one thread that drives a ring cannot keep more busy. */
    private static final int MAX_SLOTS = 48;

    private static final long SMALLEST_USEFUL_SLOT = 1 << 20;

    private final long total;
    private final int threads;

    Budget(Settings settings) {
        this.total = settings.memory();
        this.threads = settings.threads();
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

    /** Returns the bytes for the rows that one step holds. */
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
