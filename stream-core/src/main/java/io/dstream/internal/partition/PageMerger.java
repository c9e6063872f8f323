package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.partition.PageFile.Page;
import io.dstream.internal.pipeline.MorselSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges chains of pages whose rows are in the order of their numbers. Pages are claimed in the order of their first rows, and a
 * morsel has all rows before the first page that is left. So each lane reads its own pages, and the last one claimed of each
 * chain before, and shares nothing with the others.
 */
final class PageMerger implements MorselSource {
    private static final int FEWEST_PAGES = 8;
    private static final int DIGIT_BITS = 11;

    /** A lane has its rows as they are read and as they are sorted, in buffers that grow by half. */
    private static final int COPIES_IN_LANE = 3;

    private final Schema schema;
    private final PageFile file;
    private final List<PageChain> chains;
    private final int numbers;
    private final long pageBytes;
    private final long morselBytes;
    private final int lanes;
    private final PriorityQueue<Head> heads = new PriorityQueue<>();

    /** For each chain, the page that was claimed last. */
    private final @Nullable Head[] latest;

    /** The first unclaimed page of a chain, and the numbers of its first and last rows. */
    private record Head(long number, long lastNumber, int chain, PageChain pages) implements Comparable<Head> {
        @Override
        public int compareTo(Head other) {
            return number != other.number ? Long.compare(number, other.number) : Integer.compare(chain, other.chain);
        }

        boolean follows(long otherNumber, int otherChain) {
            return otherNumber < number || (otherNumber == number && otherChain <= chain);
        }

        /** Counts the rows that come before this page, of a claimed page of some chain. */
        int rowsBefore(LongColumn claimed, int itsChain) {
            int low = 0;
            for (int high = claimed.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (follows(claimed.raw(middle), itsChain)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }

    private record Claim(Page page, int chain, boolean isPartlyRead) {}

    /** Takes the position of the numbers, which does not matter if there is one chain. */
    PageMerger(Schema schema, PageFile file, List<PageChain> chains, int numbers, long pageBytes, Run run) {
        this.schema = schema;
        this.file = file;
        this.chains = chains;
        this.numbers = numbers;
        this.pageBytes = Math.max(pageBytes, 1);
        this.morselBytes = this.pageBytes * Math.max(FEWEST_PAGES, chains.size());
        this.latest = new Head[chains.size()];
        MemoryBudget budget = MemoryBudget.of(run);
        long fitting = budget.ring() / ((morselBytes + file.longestPage()) * COPIES_IN_LANE);
        this.lanes = (int) Math.max(1, Math.min(budget.ringSlots(), fitting));
        rewind();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Reader newReader() {
        return new MergingReader();
    }

    @Override
    public void rewind() {
        heads.clear();
        Arrays.fill(latest, null);
        for (int chain = 0; chain < chains.size(); chain++) {
            offer(chain, chains.get(chain));
        }
    }

    private void offer(int chain, @Nullable PageChain pages) {
        if (pages != null) {
            ValueRange range = merges() ? file.numbersOf(pages.first()) : new ValueRange(0, 0);
            heads.add(new Head(range.low(), range.high(), chain, pages));
        }
    }

    private boolean merges() {
        return chains.size() > 1;
    }

    private final class MergingReader implements Reader {
        private final PageFile.Codec codec = file.new Codec();
        private final List<Claim> claims = new ArrayList<>();
        private final ChunkBuffer rows = new ChunkBuffer(schema);
        private final ChunkBuffer sorted = new ChunkBuffer(schema);
        private final int[] counts = new int[merges() ? 1 << DIGIT_BITS : 0];
        private int[] order = {};
        private int[] spare = {};

        /** The first pages that were unclaimed before and after this morsel. */
        private @Nullable Head from;

        private @Nullable Head to;

        @Override
        public boolean claim() {
            from = heads.peek();
            claims.clear();
            for (int chain = 0; from != null && chain < latest.length; chain++) {
                Head earlier = latest[chain];
                if (earlier != null && !from.follows(earlier.lastNumber, chain)) {
                    claims.add(new Claim(earlier.pages.first(), chain, true));
                }
            }
            for (long bytes = 0; bytes < morselBytes && !heads.isEmpty(); ) {
                Head head = heads.remove();
                bytes += Math.max(pageBytes, head.pages.first().length());
                claims.add(new Claim(head.pages.first(), head.chain, false));
                latest[head.chain] = head;
                offer(head.chain, head.pages.rest());
            }
            to = heads.peek();
            return from != null;
        }

        @Override
        public Chunk output() {
            rows.clear();
            claims.sort((one, other) -> Integer.compare(one.chain, other.chain));
            for (Claim claim : claims) {
                Chunk page = codec.read(claim.page);
                int start = claim.isPartlyRead ? rowsBefore(from, page, claim.chain) : 0;
                rows.append(page, start, rowsBefore(to, page, claim.chain));
            }
            Chunk all = rows.chunk();
            return merges() ? sorted.gather(all, orderOf((LongColumn) all.column(numbers)), all.size()) : all;
        }

        private int rowsBefore(@Nullable Head bound, Chunk page, int chain) {
            return bound == null || !merges()
                    ? page.size()
                    : bound.rowsBefore((LongColumn) page.column(numbers), chain);
        }

        /** Sorts stably, by one digit after another. The numbers of a morsel lie close together, so they have few. */
        private int[] orderOf(LongColumn values) {
            if (order.length < values.size()) {
                order = new int[values.size() + values.size() / 4];
                spare = new int[order.length];
            }
            long low = Long.MAX_VALUE;
            long high = Long.MIN_VALUE;
            for (int row = 0; row < values.size(); row++) {
                low = Math.min(low, values.raw(row));
                high = Math.max(high, values.raw(row));
                order[row] = row;
            }
            for (int shift = 0; shift < Long.SIZE - Long.numberOfLeadingZeros(high - low); shift += DIGIT_BITS) {
                sortByDigit(values, low, shift);
            }
            return order;
        }

        private void sortByDigit(LongColumn values, long low, int shift) {
            int mask = counts.length - 1;
            Arrays.fill(counts, 0);
            for (int row = 0; row < values.size(); row++) {
                counts[(int) ((values.raw(row) - low) >>> shift) & mask]++;
            }
            for (int digit = 0, start = 0; digit <= mask; digit++) {
                start += counts[digit];
                counts[digit] = start - counts[digit];
            }
            int[] result = spare;
            for (int index = 0; index < values.size(); index++) {
                int row = order[index];
                result[counts[(int) ((values.raw(row) - low) >>> shift) & mask]++] = row;
            }
            spare = order;
            order = result;
        }
    }
}
