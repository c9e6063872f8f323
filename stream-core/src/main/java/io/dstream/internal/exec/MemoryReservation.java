package io.dstream.internal.exec;

/**
 * The part of a run's memory that one growing thing, such as a sort or a hash table, may fill before it spills. It is two
 * thirds of what the others have left, so however many there are, they stay within the budget and none is starved.
 */
public final class MemoryReservation {
    private final MemoryBudget budget;
    private long held;
    private boolean isActive;

    MemoryReservation(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Returns the bytes that its owner may hold now. */
    public long limit() {
        return budget.limitFor(held, isActive);
    }

    /** Records how many bytes its owner holds in all, and tells whether that is within the limit. */
    public boolean hold(long bytes) {
        budget.countHeld(held, bytes);
        held = bytes;
        return bytes <= limit();
    }

    /**
     * Says whether its owner is at work that would crawl without memory, as a sort is while it takes rows. Those that are share
     * a reserve, which those that merely hold rows cannot use up.
     */
    public void setActive(boolean active) {
        if (active != isActive) {
            budget.countActive(active ? 1 : -1);
            isActive = active;
        }
    }

    /** Records that its owner holds nothing, and is not at work. */
    public void release() {
        setActive(false);
        hold(0);
    }
}
