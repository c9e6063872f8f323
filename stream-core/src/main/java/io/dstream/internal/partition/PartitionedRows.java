package io.dstream.internal.partition;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.partition.PageFile.Page;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a temporary file, divided into partitions that each keep their order. It holds a page for each partition that is being
 * written, and nothing that grows.
 *
 * <p>A step that outgrows its memory numbers its rows, divides them by the hash of their keys, and works on one partition at a
 * time. It adds the results to the same partition of a second instance, and reads those {@linkplain #merged merged} by their
 * numbers. Different partitions may be written and read by different threads at once.
 */
public final class PartitionedRows implements AutoCloseable {
    /** The position of the numbers in rows that are never merged. */
    private static final int UNNUMBERED = -1;

    private static final int MOST_PARTITIONS = 64;
    private static final int MOST_TURNS = 16;

    /** The pages of all partitions take one part in so many of what a step may hold. */
    private static final int SHARE_OF_PAGES = 12;

    private static final int SMALLEST_USEFUL_PAGE = 1 << 12;
    private static final int LARGEST_PAGE = 1 << 16;
    private static final int FORCED_PAGE = 64;

    private final Schema schema;
    private final BitSet columns;
    private final int numbers;
    private final Run run;
    private final PageFile file;
    private final Partition[] partitions;
    private final long pageBytes;
    private final MemoryReservation reservation;
    private final Queue<PageFile.Codec> idleCodecs = new ConcurrentLinkedQueue<>();
    private int openPages;

    /** Creates empty partitions that keep some columns, and the segment numbers if there are any. */
    public PartitionedRows(Schema schema, BitSet columns, int count, Run run) {
        this(schema, columns, UNNUMBERED, count, run);
    }

    /**
     * Creates such partitions that can be merged.
     *
     * @param numbers the position of an int64 column among those kept, which has no nulls and never falls within a partition
     */
    public PartitionedRows(Schema schema, BitSet columns, int numbers, int count, Run run) {
        this.schema = schema;
        this.columns = (BitSet) columns.clone();
        this.numbers = numbers;
        this.run = run;
        this.file = new PageFile(schema, run);
        this.partitions = new Partition[count];
        this.pageBytes = Stress.FORCED_SPILL.isOn(run.settings())
                ? FORCED_PAGE
                : Math.min(bytesOfPages(run) / count, LARGEST_PAGE);
        this.reservation = MemoryBudget.of(run).newReservation();
        Arrays.setAll(partitions, index -> new Partition());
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
        try (Dstream nothing = MorselScan.append(rows, new Appender(partitions[partition]), run)) {
            flush(partition);
            nothing.next();
        }
    }

    /** Returns how many turns a {@link Splitter} takes. */
    public int turns() {
        return Math.min(partitions.length, MOST_TURNS);
    }

    /** Returns what one lane of an operator adds its rows with. */
    public Splitter newSplitter() {
        return new Splitter();
    }

    /** Writes what is left of a partition and frees its page, which must be done before it is read. */
    public void flush(int partition) {
        partitions[partition].flush();
        dropCodecsIfIdle();
    }

    /** Does so for all. */
    public void flush() {
        for (Partition partition : partitions) {
            partition.flush();
        }
        dropCodecsIfIdle();
    }

    private synchronized void dropCodecsIfIdle() {
        if (openPages == 0) {
            idleCodecs.clear();
        }
    }

    /** Returns the rows of a partition, a page at a time, for any one thread. */
    public Dstream read(int partition) {
        return new PageStream(partitions[partition].pages());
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
        return new PageMerger(schema, file, chains, numbers, pageBytes, run);
    }

    /** Buffers grow by half, and a codec has about as much again. */
    private synchronized void countOpenPages(int more) {
        openPages += more;
        reservation.hold(2 * pageBytes * openPages);
    }

    @Override
    public synchronized void close() {
        reservation.release();
        file.close();
    }

    private final class Partition {
        long size;
        long bytes;
        private @Nullable ChunkBuffer open;
        private long openBytes;
        private @Nullable Page first;
        private @Nullable Page last;

        void add(Chunk rows, int start, int end) {
            size += end - start;
            for (int from = start; from < end; ) {
                if (open == null) {
                    open = new ChunkBuffer(schema, columns);
                    countOpenPages(1);
                }
                int count = (int) Math.max(1, Math.min(end - from, pageBytes / Long.BYTES));
                long more = bytesOf(rows, from, from + count);
                while (count > 1 && more > pageBytes / 2) {
                    count /= 2;
                    more = bytesOf(rows, from, from + count);
                }
                if (more > pageBytes && open.size() > 0) {
                    // A long row gets a page of its own, so that a merge knows from the pages how much it takes on.
                    write(open);
                }
                open.append(rows, from, from + count);
                from += count;
                bytes += more;
                openBytes += more;
                if (openBytes > 2 * pageBytes) {
                    // Or every partition would soon keep room for the longest row.
                    flush();
                } else if (openBytes >= pageBytes * 3 / 4) {
                    write(open);
                }
            }
        }

        /** A row counts for something even if it has no columns. */
        private long bytesOf(Chunk rows, int from, int to) {
            long total = (long) (to - from) * (schema.isSegmented() ? Long.BYTES : 1);
            for (int position = columns.nextSetBit(0); position >= 0; position = columns.nextSetBit(position + 1)) {
                total += rows.has(position) ? rows.column(position).byteSize(from, to) : 0;
            }
            return total;
        }

        private void write(ChunkBuffer page) {
            Chunk rows = page.chunk();
            PageFile.Codec codec = idleCodecs.poll();
            codec = codec == null ? file.new Codec() : codec;
            last = codec.write(rows, numbersOf(rows), last);
            first = first == null ? last : first;
            if (openBytes <= 2 * pageBytes) {
                idleCodecs.add(codec);
            }
            page.clear();
            openBytes = 0;
        }

        private ValueRange numbersOf(Chunk rows) {
            LongColumn column = numbers == UNNUMBERED ? null : (LongColumn) rows.column(numbers);
            return column == null ? new ValueRange(0, 0) : new ValueRange(column.raw(0), column.raw(rows.size() - 1));
        }

        void flush() {
            if (open != null) {
                if (open.size() > 0) {
                    write(open);
                }
                open = null;
                countOpenPages(-1);
            }
        }

        /** Takes over the pages of another, after its own. Both are flushed. */
        void append(Partition other) {
            if (last != null && other.first != null) {
                file.link(last, other.first);
            }
            first = first == null ? other.first : first;
            last = other.last == null ? last : other.last;
            size += other.size;
            bytes += other.bytes;
        }

        @Nullable
        PageChain pages() {
            if (open != null) {
                throw new IllegalStateException("A partition is read before it is flushed.");
            }
            return first == null || last == null ? null : new PageChain(file, first, last);
        }
    }

    /** Has each morsel write pages of its own, which a turn then links to those before. */
    private final class Appender implements MorselOperator {
        private final Partition target;

        Appender(Partition target) {
            this.target = target;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public int turns() {
            return 1;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private Partition own = new Partition();

                @Override
                public void prepare(Chunk rows) {
                    own = new Partition();
                    own.add(rows, 0, rows.size());
                    own.flush();
                }

                @Override
                public void takeTurn(int turn) {
                    target.append(own);
                }

                @Override
                public @Nullable Chunk output() {
                    return null;
                }
            };
        }
    }

    /** Divides the rows of a morsel in parallel, and adds them to the partitions in turns. */
    public final class Splitter {
        private final ChunkBuffer buffer = new ChunkBuffer(schema, columns);
        private final int[] starts = new int[partitions.length + 1];
        private int[] order = {};
        private Chunk grouped = buffer.chunk();

        /** Takes rows, which must stay valid until the last turn, and the partition of each, or -1 to leave it out. */
        public void split(Chunk rows, int[] partitionOfRow) {
            if (order.length < rows.size()) {
                order = new int[rows.size() + rows.size() / 4];
            }
            Arrays.fill(starts, 0);
            for (int row = 0; row < rows.size(); row++) {
                starts[partitionOfRow[row] + 1]++;
            }
            // The rows that are left out go last.
            int leftOut = starts[0];
            int start = 0;
            for (int index = 1; index <= partitions.length; index++) {
                start += starts[index];
                starts[index] = start - starts[index];
            }
            starts[0] = start;
            for (int row = 0; row < rows.size(); row++) {
                order[starts[partitionOfRow[row] + 1]++] = row;
            }
            starts[0] = 0;
            grouped = buffer.gather(rows, order, rows.size() - leftOut);
        }

        public void takeTurn(int turn) {
            for (int partition = turn; partition < partitions.length; partition += turns()) {
                partitions[partition].add(grouped, starts[partition], starts[partition + 1]);
            }
        }

        /** Does the same for all turns, where no other lane is at work. */
        public void takeAllTurns() {
            for (int turn = 0; turn < turns(); turn++) {
                takeTurn(turn);
            }
        }
    }

    private static final class MergedStream extends BaseDstream {
        private final PageMerger merger;
        private final MorselSource.Reader reader;

        MergedStream(PageMerger merger) {
            super(merger.schema());
            this.merger = merger;
            this.reader = merger.newReader();
        }

        @Override
        protected @Nullable Chunk produce() {
            return reader.claim() ? reader.output() : null;
        }

        @Override
        protected void rewind() {
            merger.rewind();
        }
    }

    private final class PageStream extends BaseDstream {
        private final PageFile.Codec codec = file.new Codec();
        private final @Nullable PageChain all;
        private @Nullable PageChain rest;

        PageStream(@Nullable PageChain pages) {
            super(schema);
            this.all = pages;
            this.rest = pages;
        }

        @Override
        protected @Nullable Chunk produce() {
            if (rest == null) {
                return null;
            }
            Chunk rows = codec.read(rest.first());
            rest = rest.rest();
            return rows;
        }

        @Override
        protected void rewind() {
            rest = all;
        }
    }
}
