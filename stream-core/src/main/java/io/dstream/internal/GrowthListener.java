package io.dstream.internal;

/** Hears that a column buffer is about to grow, and may throw to prevent it. The buffer must then be cleared. */
@FunctionalInterface
public interface GrowthListener {
    /** Takes the bytes that the buffer must hold, and those by which it is to grow, which include some to spare. */
    void beforeGrowth(long neededBytes, long addedBytes);
}
