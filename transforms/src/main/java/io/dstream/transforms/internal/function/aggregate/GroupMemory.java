package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.partition.PartitionedRows;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * The memory and the temporary files of one step's groups. Its tables share one reservation, since one for each would between them
 * leave nothing for other steps. Any thread may use it.
 */
public final class GroupMemory {
    /** The parts of a step's share that its tables may hold however little is left, and that they finish spilled values in. */
    private static final int FLOOR = 8;

    private static final int WORKING_ROOM = 4;
    private static final int FORCED_ROOM = 64;
    private static final int FEWEST_PARTS = 8;
    private static final int MOST_PARTITIONS = 32;
    private static final long SHARE_PER_PARTITION = 1 << 20;

    /** What one array can safely hold. */
    private static final long MOST_ROOM = 1 << 28;

    private final Run run;
    private final MemoryBudget budget;
    private final int tables;
    private final boolean forcesSpill;
    private final MemoryReservation reservation;
    private final Set<PartitionedRows> files = new HashSet<>();
    private long held;

    /** Takes the number of tables that may be at work at once. */
    public GroupMemory(Run run, int tables) {
        this.run = run;
        this.budget = MemoryBudget.of(run);
        this.tables = tables;
        this.forcesSpill = Stress.FORCED_SPILL.isOn(run.settings());
        this.reservation = budget.newReservation();
    }

    /** Returns the memory for a table for each partition of some keys. A small budget has few, since each may spill by itself. */
    public static GroupMemory ofPartitions(Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        long fitting = Math.max(1, Math.min(budget.workspace() / SHARE_PER_PARTITION, budget.lanes(MOST_PARTITIONS)));
        return new GroupMemory(
                run, Math.min(PartitionedKeyTable.partitionsFor(run), Integer.highestOneBit((int) fitting)));
    }

    public int tables() {
        return tables;
    }

    /** Does a job for each index below a count, on as many threads as there is room for tables. It is for the caller's thread. */
    public void forEach(int count, IntConsumer job) {
        int threads = Math.min(count, tables);
        Workers.of(run).forEach(threads, first -> {
            for (int index = first; index < count; index += threads) {
                job.accept(index);
            }
        });
    }

    public Run run() {
        return run;
    }

    public MemoryBudget budget() {
        return budget;
    }

    /** Records that a table holds so many bytes more, or fewer, and tells whether all together are within the limit. */
    public synchronized boolean hold(long moreBytes) {
        held += moreBytes;
        return reservation.hold(held);
    }

    /** Returns what a table may hold however little is left, if its rows have been spilled so many times. It depends on no timing. */
    public long floor(int level) {
        long usual = budget.workspace() / FLOOR / tables;
        return forcesSpill ? Math.min(usual, 1024L * level * level * level) : usual;
    }

    /** Returns how many groups of some size a table may gain before it looks at its memory again. */
    public int groupsAtOnce(int bytesEach) {
        return (int) Math.max(Math.min(budget.step() / FLOOR / tables, MOST_ROOM) / Math.max(bytesEach, 1), 1);
    }

    /** Returns the bytes of spilled values that a table may bring back at once. */
    long workingRoom() {
        return forcesSpill ? FORCED_ROOM : Math.min(budget.workspace() / WORKING_ROOM / tables, MOST_ROOM);
    }

    /** Returns into how many parts a table divides spilled rows of so many columns. */
    public int fanOut(int columns) {
        int ofAll = PartitionedRows.fanOut(columns, run);
        return Math.max(ofAll / tables, Math.min(ofAll, FEWEST_PARTS));
    }

    /** Returns a file that {@link #clear} closes, unless it has been {@linkplain #close closed} before. */
    public synchronized PartitionedRows own(PartitionedRows file) {
        files.add(file);
        return file;
    }

    public synchronized void close(PartitionedRows file) {
        files.remove(file);
        file.close();
    }

    /** Closes all files, and gives back the memory of all tables, which are not used again. */
    public synchronized void clear() {
        held = 0;
        reservation.release();
        for (PartitionedRows file : List.copyOf(files)) {
            close(file);
        }
    }
}
