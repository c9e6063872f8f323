package io.dstream.internal.exec;

import io.dstream.Run;
import io.dstream.Settings;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what part of a job is done, over all its tries. Work is counted in rows: those that sources are expected to give, and
 * those that steps hold and have yet to give back.
 *
 * <p>Whatever is done takes its part of what was left at the time. So work that turns up late, as when a join spills, slows the
 * estimate down, but never sets it back.
 */
public final class Progress {
    /** What the estimate nears until the job has succeeded. */
    private static final double ALMOST_DONE = 0.99;

    /** The listener hears of no smaller step. */
    private static final double SMALLEST_STEP = 0.001;

    static final DoubleConsumer NOBODY = done -> {};

    private final @Nullable DoubleConsumer listener;
    private DoubleConsumer scanListener = NOBODY;

    // The rows that are yet to be dealt with.
    private long unread;
    private long held;

    // All rows so far.
    private long everRead;
    private long everHeld;

    private double fraction;
    private double ceiling = 1;
    private double reported;

    Progress(@Nullable DoubleConsumer listener) {
        this.listener = listener;
    }

    public static Progress of(Run run) {
        return RunContext.of(run).progress;
    }

    /** Tells whether anybody listens. */
    public boolean isOn() {
        return listener != null;
    }

    /** Returns a count of the rows that a source has yet to give. */
    public Rows unreadRows() {
        return new Rows(false);
    }

    /** Returns a count of the rows that a step holds for later. */
    public Rows heldRows() {
        return new Rows(true);
    }

    /** Opens a scan, whose source may tell a listener what part of its bytes it has been through. */
    public <T> T opening(DoubleConsumer ofScan, Supplier<T> scan) {
        DoubleConsumer outer = scanListener;
        scanListener = ofScan;
        try {
            return scan.get();
        } finally {
            scanListener = outer;
        }
    }

    /** Returns that listener, to a source whose scan is being opened. It corrects a rough estimate of the rows. */
    public DoubleConsumer scanListener() {
        return scanListener;
    }

    /** Returns the listener of a pass on the side, such as a survey, that stands for a part of the work that is left. */
    public DoubleConsumer aside(double part) {
        return !isOn()
                ? NOBODY
                : new DoubleConsumer() {
                    private double before;

                    @Override
                    public void accept(double done) {
                        if (done > before) {
                            advance(part * (done - before) / (1 - part * before));
                            before = done;
                            report();
                        }
                    }
                };
    }

    /** Returns settings for a run on the side that stands for such a part. */
    public Settings aside(double part, Settings settings) {
        return isOn() ? settings.withProgress(aside(part)) : settings;
    }

    /** Does some work that stands for at most a part of what is left, since more follows that is not counted yet. */
    public void phase(double part, Runnable work) {
        double outer = lowerCeiling(part);
        try {
            work.run();
        } finally {
            synchronized (this) {
                ceiling = outer;
            }
        }
    }

    private synchronized double lowerCeiling(double part) {
        double before = ceiling;
        ceiling = fraction + (ceiling - fraction) * part;
        return before;
    }

    private synchronized void advance(double partOfRest) {
        fraction += (ceiling - fraction) * partOfRest;
    }

    private synchronized double estimate() {
        return fraction * ALMOST_DONE;
    }

    /** Tells the listener if there is news. It is for the caller's thread. */
    void report() {
        if (listener != null && estimate() >= reported + SMALLEST_STEP) {
            reported = estimate();
            listener.accept(reported);
        }
    }

    /** Tells the listener that the job has succeeded, once. */
    void finish() {
        if (listener != null && reported < 1) {
            reported = 1;
            listener.accept(reported);
        }
    }

    /** Some rows that are yet to be dealt with. Any thread may count them. */
    public final class Rows {
        private final boolean areHeld;
        private long left;
        private long completed;
        private long everHeldAtFirst;

        private Rows(boolean areHeld) {
            this.areHeld = areHeld;
        }

        public long left() {
            synchronized (Progress.this) {
                return left;
            }
        }

        /** Counts so many more. */
        public void add(long rows) {
            if (isOn()) {
                synchronized (Progress.this) {
                    everHeld += areHeld ? rows : 0;
                    setLeft(left + rows);
                }
            }
        }

        /** Corrects the count, which is no progress. */
        public void setLeft(long rows) {
            if (isOn()) {
                synchronized (Progress.this) {
                    held += areHeld ? rows - left : 0;
                    unread += areHeld ? 0 : rows - left;
                    left = rows;
                }
            }
        }

        /** Counts some as done. Those beyond the count, which are read for a second time, are ignored. */
        public void complete(long rows) {
            if (isOn()) {
                synchronized (Progress.this) {
                    long done = Math.min(rows, left);
                    everRead += areHeld ? 0 : rows;
                    setLeft(left - done);
                    everHeldAtFirst = completed == 0 ? everHeld : everHeldAtFirst;
                    completed += done;
                    // A step may be about to hold these very rows, so they are never taken for the last of the work.
                    advance((double) done / (workLeft() + (double) (2 * done + 1)));
                }
            }
        }

        /** Expects later steps to hold the rest of these rows, and the unread ones, as often as they held the earlier ones. */
        private double workLeft() {
            double heldAgain =
                    areHeld ? (double) left * (double) (everHeld - everHeldAtFirst) / (double) (completed + 1) : 0;
            return (double) held + heldAgain + (double) unread * (1 + (double) everHeld / (double) (everRead + 1));
        }
    }
}
