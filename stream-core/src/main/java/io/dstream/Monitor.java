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
     * Hears of each source and step of the plan, when a run ends. Those of a step's other table follow it, indented.
     *
     * @param rows the rows that came out of it, over all passes
     * @param time its processor time, summed over threads
     * @param serialTime the part of that time which more threads could not shorten
     * @param spilled the bytes that it wrote to temporary files for want of memory
     */
    default void profile(String step, long rows, Duration time, Duration serialTime, long spilled) {
        profile(step, rows, time, spilled);
    }

    /** Hears the same without the serial time, unless the method that has it is overridden. */
    default void profile(String step, long rows, Duration time, long spilled) {}

    /** Hears last of the costs of the run that are no step's, such as planning and the reader of the result. */
    default void profileRest(Duration time, Duration serialTime, long spilled) {}
}
