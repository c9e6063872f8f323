package io.dstream.internal;

import io.dstream.Settings;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory that runs share. Each gets a share as it starts, by which it sizes the buffers that cannot shrink later, and all
 * their reservations compete for what those leave.
 *
 * <p>No run ever waits here, since the one that it waited for might be waiting for it. A late one gets a small share, and spills.
 */
public final class MemoryPool {
    public static final long SMALLEST_SHARE = 1 << 20;

    /** That of the default settings. */
    public static final MemoryPool OF_PROCESS =
            new MemoryPool(Runtime.getRuntime().maxMemory() / 2);

    /** With a large budget, rings stop short of their shares, because larger blocks are no faster. */
    private static final long MOST_THAT_RINGS_TAKE = 256 << 20;

    /** A run that starts leaves room for so many more like it. */
    private static final int EXPECTED_RUNS = 3;

    /** So many runs at once may work with the share of the one that they are a part of, such as one for each side of a join. */
    private static final int MOST_BORROWERS = 2;

    private final long capacity;
    private final Set<Lease> leases = new HashSet<>();
    private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
    private final AtomicLong taken = new AtomicLong();
    private long shares;

    public MemoryPool(long capacity) {
        this.capacity = capacity;
    }

    /** Returns the pool of a run with some settings, which is a new one unless they share theirs. */
    public static MemoryPool of(Settings settings) {
        MemoryPool shared = PackageAccess.get().sharedPool(settings);
        return shared == null ? new MemoryPool(settings.memory()) : shared;
    }

    public long capacity() {
        return capacity;
    }

    /** Returns the bytes that runs have taken, for their buffers and their reservations. */
    public long taken() {
        endDropped();
        return taken.get();
    }

    /** Returns about what the rings and chunks take that are sized by a share. */
    public static long buffersOf(long share) {
        return Math.min(share / 3, MOST_THAT_RINGS_TAKE);
    }

    /**
     * Admits a run, until its lease is ended or its owner is garbage.
     *
     * @param outer the lease of a run that waits for this one
     */
    public synchronized Lease admit(Object owner, @Nullable Lease outer) {
        endDropped();
        Lease lender = outer == null || outer.lender == null ? outer : outer.lender;
        if (lender != null && leases.contains(lender) && lender.borrowers < MOST_BORROWERS) {
            Lease loan = new Lease(owner, lender.share, lender);
            leases.add(loan);
            lender.borrowers++;
            return loan;
        }
        return grant(owner, nextShare());
    }

    /** Admits a run with the share of one that is about to end. */
    public Lease admitInPlaceOf(Object owner, Lease ending) {
        return grant(owner, ending.share);
    }

    private synchronized Lease grant(Object owner, long share) {
        Lease lease = new Lease(owner, share, null);
        leases.add(lease);
        lease.take(buffersOf(share));
        shares += share;
        return lease;
    }

    /**
     * A lone run has it all. Buffers take only a third of a share, so the shares may add up to half as much again. Past that they
     * fall in proportion to the number of runs, and their sum grows only as its logarithm.
     */
    private long nextShare() {
        if (leases.isEmpty()) {
            return capacity;
        }
        long free = Math.max(capacity - shares + capacity / 2, capacity / 4);
        return Math.max(free / (leases.size() + EXPECTED_RUNS), SMALLEST_SHARE);
    }

    /** Ends the leases of streams that nobody closed. A cleaner would need a thread. */
    private void endDropped() {
        for (Reference<?> lease = dropped.poll(); lease != null; lease = dropped.poll()) {
            ((Lease) lease).end();
        }
    }

    /** What one run has of the pool. */
    public final class Lease extends WeakReference<Object> {
        public final long share;

        private final @Nullable Lease lender;
        private int borrowers;
        private long bytes;
        private boolean hasEnded;

        private Lease(Object owner, long share, @Nullable Lease lender) {
            super(owner, dropped);
            this.share = share;
            this.lender = lender;
        }

        /** Returns what no run has taken, which is negative if they have taken too much. */
        public long leftInPool() {
            return capacity - taken();
        }

        /** Takes so many bytes more, or fewer. */
        public synchronized void take(long more) {
            if (!hasEnded) {
                bytes += more;
                taken.addAndGet(more);
            }
        }

        /** Gives everything back. It may be repeated. */
        public void end() {
            synchronized (this) {
                take(-bytes);
                hasEnded = true;
            }
            synchronized (MemoryPool.this) {
                if (leases.remove(this)) {
                    if (lender == null) {
                        shares -= share;
                    } else {
                        lender.borrowers--;
                    }
                }
            }
        }
    }
}
