package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;

/** Numbers the groups or clusters of a model from 0, in the order of their first rows. It holds their keys. */
public final class KeyNumbers {
    private final String what;
    private final KeyEncoder keys;
    private final KeyHashTable table;
    private final MemoryBudget budget;
    private final MemoryReservation memory;

    /** Takes what a message calls them, and the positions of the keys. */
    public KeyNumbers(String what, Run run, int... positions) {
        this.what = what;
        this.keys = KeyEncoder.of(positions);
        this.table = new KeyHashTable(run);
        this.budget = MemoryBudget.of(run);
        this.memory = budget.newReservation();
    }

    /** Returns an array that starts with the number of each row, valid until the next call. */
    public int[] number(Chunk chunk) {
        int[] numbers = table.add(keys.encode(chunk));
        // Others spill to make room for this, which cannot.
        memory.hold(table.bytes());
        long share = 2 * budget.step();
        if (table.bytes() > share) {
            throw budget.exceeded("A list of " + table.size() + " " + what, share, "Use fewer " + what);
        }
        return numbers;
    }

    public int size() {
        return table.size();
    }

    public void clear() {
        table.clear();
        memory.release();
    }
}
