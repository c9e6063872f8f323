package io.dstream;

import java.time.Duration;

/** Hears how a run is going, on the caller's thread. See {@link Settings#withMonitor}. */
public interface Monitor {
    /** The monitor that listens to nothing. */
    Monitor NONE = new Monitor() {};

    /** The total of a pass over a pipe. */
    long UNKNOWN = -1;

    /**
     * Hears, for each block, how far a pass over the input has come.
     *
     * @param task what the pass is for, such as {@code reading}
     * @param done the bytes of the files that it has been through
     * @param total the bytes that they hold, or {@link #UNKNOWN}
     */
    default void progress(String task, long done, long total) {}

    /** Tells whether steps are to be counted and timed. */
    default boolean wantsProfile() {
        return false;
    }

    /**
     * Hears of the source and then of each step, when a pipeline's stream is closed.
     *
     * @param rows the rows that came out of it, over all passes
     * @param time the time spent in a step, summed over threads; for the source, how long the caller waited for it and for
     *     the steps on its workers
     * @param spilled the bytes that it wrote to temporary files for want of memory
     */
    default void profile(String step, long rows, Duration time, long spilled) {}
}
