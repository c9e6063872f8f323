package io.dstream.internal.hash;

import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;

/**
 * A {@link KeyHashTable} for each partition of some keys. Each partition is filled in a turn of its own. Once it is
 * {@linkplain #freeze frozen}, any number of threads may search the whole.
 */
public final class PartitionedKeyTable {
    private static final long BUDGET_PER_PARTITION = 1 << 20;

    private final KeyHashTable[] tables;
    private final int[] offsets;

    /** Creates empty tables for so many partitions, a power of two. */
    public PartitionedKeyTable(int partitions, Run run) {
        this.tables = new KeyHashTable[partitions];
        this.offsets = new int[partitions + 1];
        for (int partition = 0; partition < partitions; partition++) {
            tables[partition] = new KeyHashTable(run, partitions);
        }
    }

    /** Returns enough partitions that a run's threads seldom wait for each other, if its budget allows. */
    public static int partitionsFor(Run run) {
        int threads = run.settings().threads();
        long wanted = threads == 1 ? 1 : Math.min(4L * threads - 1, HashedKeys.MAX_PARTITIONS);
        long fitting = Stress.TINY_MORSELS.isOn(run.settings())
                ? wanted
                : MemoryBudget.of(run).share() / BUDGET_PER_PARTITION;
        return (int) Long.highestOneBit(Math.max(1, Math.min(wanted, fitting)));
    }

    public int partitions() {
        return tables.length;
    }

    public KeyHashTable table(int partition) {
        return tables[partition];
    }

    /** Numbers the keys of one partition, which count from 0 in each, and adds those that are new. */
    public void add(HashedKeys keys, int partition) {
        tables[partition].add(keys, partition);
    }

    /** Numbers the keys of all partitions, one partition after another, and returns how many there are. */
    public int freeze() {
        for (int partition = 0; partition < tables.length; partition++) {
            offsets[partition + 1] = Math.addExact(offsets[partition], tables[partition].size());
        }
        return offsets[tables.length];
    }

    /** Returns what {@link #freeze} added to the numbers of a partition. */
    public int offset(int partition) {
        return offsets[partition];
    }

    /**
     * Returns by row the number of each key among those of all partitions, or {@link KeyHashTable#ABSENT}. The table must be
     * frozen. The keys need only be encoded, and how they were partitioned is lost.
     */
    public int[] find(HashedKeys keys) {
        keys.partition(tables.length);
        for (int partition = 0; partition < tables.length; partition++) {
            tables[partition].find(keys, partition);
            if (offsets[partition] > 0) {
                addOffset(keys, partition);
            }
        }
        return keys.numbers;
    }

    private void addOffset(HashedKeys keys, int partition) {
        int offset = offsets[partition];
        int[] rows = keys.rows;
        int[] numbers = keys.numbers;
        for (int index = keys.start(partition), end = keys.end(partition); index < end; index++) {
            int number = numbers[rows[index]];
            numbers[rows[index]] = number + (offset & ~number >> 31);
        }
    }

    /** Returns the sum of {@link KeyHashTable#bytes}. No partition may be changing. */
    public long bytes() {
        long bytes = 0;
        for (KeyHashTable table : tables) {
            bytes += table.bytes();
        }
        return bytes;
    }
}
