package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Rows in a temporary file, divided into partitions that each keep their order. It holds a page for each partition that is being
 * written, and nothing that grows.
 *
 * <p>A step that outgrows its memory numbers its rows, divides them by the hash of their keys, and works on one partition at a
 * time. It adds the results to the same partition of a second instance, and reads those {@linkplain #merged merged} by their
 * numbers. Different partitions may be written and read by different threads at once.
 */
public final class PartitionedRows implements AutoCloseable {
    private static final int MOST_PARTITIONS = 64;
    private static final int MOST_TURNS = 16;

    /** The pages of all partitions take one part in so many of what a step may hold. */
    private static final int SHARE_OF_PAGES = 12;

    private static final int SMALLEST_USEFUL_PAGE = 1 << 12;
    private static final int LARGEST_PAGE = 1 << 16;
    private static final int FORCED_PAGE = 64;

    private final Run run;
    private final PageWriter writer;
    private final Partition[] partitions;

    /** Creates empty partitions that keep some columns, and the segment numbers if there are any. */
    public PartitionedRows(Schema schema, BitSet columns, int count, Run run) {
        this(schema, columns, PageWriter.UNNUMBERED, count, run);
    }

    /**
     * Creates such partitions that can be merged.
     *
     * @param numbers the position of an int64 column among those kept, which has no nulls and never falls within a partition
     */
    public PartitionedRows(Schema schema, BitSet columns, int numbers, int count, Run run) {
        long pageBytes = Stress.FORCED_SPILL.isOn(run.settings())
                ? FORCED_PAGE
                : Math.min(bytesOfPages(run) / count, LARGEST_PAGE);
        this.run = run;
        this.writer = new PageWriter(schema, columns, numbers, pageBytes, run);
        this.partitions = new Partition[count];
        Arrays.setAll(partitions, index -> new Partition(writer));
    }

    private static long bytesOfPages(Run run) {
        return MemoryBudget.of(run).workspace() / SHARE_OF_PAGES;
    }

    /** Returns how many partitions there is room for with so many columns: a power of two, from 2 to 64. */
    public static int fanOut(int columns, Run run) {
        long page = Math.max(SMALLEST_USEFUL_PAGE, 2L * columns * MemoryBudget.BYTES_PER_BUFFER);
        long fitting = Stress.FORCED_SPILL.isOn(run.settings()) ? 0 : bytesOfPages(run) / page;
        return Integer.highestOneBit((int) Math.max(2, Math.min(fitting, MOST_PARTITIONS)));
    }

    public int partitions() {
        return partitions.length;
    }

    /** Returns the rows that were added to a partition. */
    public long size(int partition) {
        return partitions[partition].size;
    }

    /** Returns the memory that the rows of a partition take as columns. */
    public long bytes(int partition) {
        return partitions[partition].bytes;
    }

    /** Appends a copy of some rows to a partition. */
    public void add(int partition, Chunk rows) {
        partitions[partition].add(rows, 0, rows.size());
    }

    /** Appends all rows of a stream to a partition, on the workers that make them, and closes the stream. */
    public void addAll(int partition, Dstream rows) {
        try (Dstream nothing = MorselScan.append(rows, new AppendOperator(writer, partitions[partition]), run)) {
            flush(partition);
            nothing.next();
        }
    }

    /** Returns how many turns a {@link RowSplitter} takes. */
    public int turns() {
        return Math.min(partitions.length, MOST_TURNS);
    }

    /** Returns what one lane of an operator adds its rows with. */
    public RowSplitter newSplitter() {
        return new RowSplitter(writer, partitions, turns());
    }

    /** Writes what is left of a partition and frees its page, which must be done before it is read. */
    public void flush(int partition) {
        partitions[partition].flush();
        writer.dropCodecsIfIdle();
    }

    /** Does so for all. */
    public void flush() {
        for (Partition partition : partitions) {
            partition.flush();
        }
        writer.dropCodecsIfIdle();
    }

    /** Returns the rows of a partition, a page at a time, for any one thread. */
    public Dstream read(int partition) {
        return new PageStream(writer.schema, writer.file, partitions[partition].pages());
    }

    /** Returns the rows of a partition as the start of a pipeline. */
    public Dstream scan(int partition) {
        return MorselScan.of(merger(List.of(partitions[partition])), run);
    }

    /** Returns all rows in the order of their numbers, and then of their partitions, as the start of a pipeline. */
    public Dstream merged() {
        return MorselScan.of(merger(List.of(partitions)), run);
    }

    /** Returns the same rows for any one thread. */
    public Dstream readMerged() {
        return new MergedStream(merger(List.of(partitions)));
    }

    private PageMerger merger(List<Partition> some) {
        List<PageChain> chains = new ArrayList<>();
        for (Partition partition : some) {
            PageChain pages = partition.pages();
            if (pages != null) {
                chains.add(pages);
            }
        }
        return new PageMerger(writer.schema, writer.file, chains, writer.numbers, writer.pageBytes, run);
    }

    @Override
    public void close() {
        writer.close();
    }
}
