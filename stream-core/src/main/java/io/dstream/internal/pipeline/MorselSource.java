package io.dstream.internal.pipeline;

import io.dstream.Schema;

/** The start of a pipeline: something whose chunks can be made side by side. The caller's thread calls it. */
public interface MorselSource {
    Schema schema();

    /** Returns how many morsels it has room for at once. */
    int lanes();

    /** Tells whether a morsel takes so little work that no worker is worth starting for it alone. */
    default boolean isCheap() {
        return false;
    }

    /** Returns how many turns each morsel takes, up to {@link MorselOperator#MAX_TURNS}. */
    default int turns() {
        return 0;
    }

    Reader newReader();

    /** Tells whether no more morsels should be claimed until those under way are done with, as when one is huge. */
    default boolean isFull() {
        return false;
    }

    /** Hears that rows which were {@linkplain MorselScan#readAhead read ahead} are used up, and may throw if they are stale. */
    default void resume() {}

    /** Hears that all morsels have been read. */
    default void end() {}

    /** Returns the number of rows, or -1 if it is not known. */
    default long numObs() {
        return -1;
    }

    /** Goes back to the start. No lane is at work, and lanes are used again afterwards. */
    void rewind();

    /** Frees what it holds. No lane is at work. */
    default void close() {}

    /** The lane of a source, which makes one morsel after another. */
    interface Reader extends MorselLane {
        /**
         * Takes on the next morsel, or tells that there is none. It runs on the caller's thread, so it should do little. What it
         * throws is thrown after the morsels before.
         */
        boolean claim();

        /** Does the work that comes before the turns, on any thread. */
        default void prepare() {}

        /** Runs on the caller's thread, in order, before what became of the morsel's rows is handed on. */
        default void deliver() {}

        /** Runs on the caller's thread once that has been read, and throws any fault that follows the rows. */
        default void finish() {}
    }
}
