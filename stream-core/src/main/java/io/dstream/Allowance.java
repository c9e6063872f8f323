package io.dstream;

/**
 * The part of a run's memory that one growing thing, such as a sort or a hash table, may fill before it spills. It is two
 * thirds of what the others have left, so however many there are, they stay within the budget and none is starved.
 */
public final class Allowance {
    private final Budget budget;
    private long held;

    Allowance(Budget budget) {
        this.budget = budget;
    }

    /** Returns the bytes that its owner may hold now. */
    public long limit() {
        return budget.limitFor(held);
    }

    /** Records how many bytes its owner holds in all, and tells whether that is within the limit. */
    public boolean hold(long bytes) {
        budget.countHeld(held, bytes);
        held = bytes;
        return bytes <= limit();
    }

    /** Records that its owner holds nothing. */
    public void release() {
        hold(0);
    }
}
