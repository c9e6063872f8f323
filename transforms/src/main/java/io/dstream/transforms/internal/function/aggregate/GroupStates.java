package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumnBuffer;
import io.dstream.internal.hash.PagedLongArray;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The accumulators of some aggregates, for the same groups and on the terms of {@link Accumulator}. The words of a group lie
 * together, so that a row misses the cache once however many aggregates it feeds.
 */
public final class GroupStates {
    /** More than any budget, for states that have reached the limit of an array. */
    static final long TOO_MANY_BYTES = 1L << 48;

    /** From this many words on, a group's are unlikely to be in cache. */
    private static final int WORDS_IN_CACHE = 1 << 13;

    private final List<AggregateCall> calls;
    private final int firstMarks;
    private final Accumulator[] accumulators;

    /** The indexes of the accumulators that take in rows, which are all but those that {@linkplain Accumulator#follow follow} another. */
    private final int[] takers;

    private final PagedLongArray words = new PagedLongArray();
    private final int wordsPerGroup;
    private int size;

    /** Creates states with no groups, for chunks whose marks start at a position. With no memory, they can neither spill nor list. */
    public GroupStates(List<AggregateCall> calls, int firstMarks, @Nullable GroupMemory memory) {
        this.calls = calls;
        this.firstMarks = firstMarks;
        this.accumulators = new Accumulator[calls.size()];
        int total = 0;
        for (int index = 0; index < accumulators.length; index++) {
            accumulators[index] = calls.get(index).accumulator().newEmpty(memory);
            total += accumulators[index].wordCount;
        }
        this.takers = linkSharers();
        this.wordsPerGroup = total;
        for (int index = 0, first = 0; index < accumulators.length; first += accumulators[index++].wordCount) {
            accumulators[index].attach(words, wordsPerGroup, first);
        }
    }

    /** Has each accumulator that can share values follow the first with its argument, and returns the indexes of the rest. */
    private int[] linkSharers() {
        Map<Integer, Accumulator> firsts = new HashMap<>();
        int[] indexes = new int[accumulators.length];
        int count = 0;
        for (int index = 0; index < accumulators.length; index++) {
            Accumulator own = accumulators[index];
            Accumulator first =
                    own.sharesValues() ? firsts.putIfAbsent(calls.get(index).firstArgument(), own) : null;
            if (first == null) {
                indexes[count++] = index;
            } else {
                own.follow(first);
            }
        }
        return Arrays.copyOf(indexes, count);
    }

    /** Returns the number of groups. */
    public int size() {
        return size;
    }

    /** Returns the memory of the words of one group. */
    public int bytesPerGroup() {
        return wordsPerGroup * Long.BYTES;
    }

    /** Adds groups with no rows, until there are so many. */
    public void reserve(int count) {
        if (count > size) {
            words.reserveAll(size * wordsPerGroup, count * wordsPerGroup, wordsPerGroup);
            size = count;
        }
    }

    /** Adds some rows of a chunk of arguments to their groups. */
    public void add(Chunk arguments, GroupedRows rows) {
        int before = size;
        reserve(rows.groupCount());
        Column[][] columns = new Column[accumulators.length][];
        for (int index : takers) {
            columns[index] = calls.get(index).argumentsIn(arguments, firstMarks);
            accumulators[index].addFirstRows(columns[index], rows);
        }
        if (rows.ranges > 0) {
            addRanges(columns, rows);
        } else if (before * wordsPerGroup > WORDS_IN_CACHE) {
            addInBatches(columns, rows);
        } else {
            addRows(columns, rows);
        }
    }

    private void addRanges(Column[][] columns, GroupedRows ranges) {
        for (int index : takers) {
            if (ranges.areLongRanges() || accumulators[index].prefersRanges()) {
                accumulators[index].addRanges(columns[index], ranges);
            } else {
                accumulators[index].addRows(columns[index], ranges.listed());
            }
        }
    }

    private void addRows(Column[][] columns, GroupedRows rows) {
        for (int index : takers) {
            accumulators[index].addRows(columns[index], rows);
        }
    }

    /** Accumulators may bring more into the cache for each batch. */
    private void addInBatches(Column[][] columns, GroupedRows rows) {
        int start = rows.from;
        for (int end = rows.to; rows.from < end; rows.from = rows.to) {
            rows.to = Math.min(rows.from + GroupedRows.BATCH, end);
            prefetch(rows);
            for (int index : takers) {
                rows.fetched += accumulators[index].prefetch(columns[index], rows);
            }
            addRows(columns, rows);
        }
        rows.from = start;
    }

    private void prefetch(GroupedRows rows) {
        int[] positions = rows.scratch();
        for (int index = rows.from; index < rows.to; index++) {
            positions[index - rows.from] = rows.groups[rows.rows[index]] * wordsPerGroup;
        }
        rows.fetched = words.prefetch(positions, rows.to - rows.from, wordsPerGroup);
    }

    /** Tells whether others may {@link #merge} these. */
    public boolean canMerge() {
        for (Accumulator accumulator : accumulators) {
            if (!accumulator.canMerge()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Takes in some groups of other states, whose rows follow their own.
     *
     * @param firstArguments the first row of each of the other's groups
     * @param partials some of those rows, each with the group that it is here
     */
    public void merge(GroupStates other, Chunk firstArguments, GroupedRows partials) {
        reserve(partials.groupCount());
        for (int index : takers) {
            Column[] own = calls.get(index).argumentsIn(firstArguments, firstMarks);
            accumulators[index].addFirstRows(own, partials);
            accumulators[index].merge(other.accumulators[index], partials);
        }
    }

    /** Returns the memory that they must keep, with room to grow. */
    public long fixedBytes() {
        long used = (long) size * wordsPerGroup;
        long bytes = used > PagedLongArray.MOST_WORDS ? TOO_MANY_BYTES : words.bytes(used);
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.fixedBytes();
        }
        return bytes;
    }

    /** Returns the memory that {@link #spill} would free. */
    public long spillableBytes() {
        long bytes = 0;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.spillableBytes();
        }
        return bytes;
    }

    /** Moves the values that grow with the rows of a group to files. */
    public void spill() {
        for (Accumulator accumulator : accumulators) {
            accumulator.spill(size);
        }
    }

    /** Hears that all rows have been added. */
    public void complete() {
        for (int index : takers) {
            accumulators[index].complete(size);
        }
    }

    /** Tells whether results must be {@linkplain #load loaded} and taken in order, by one thread at a time. */
    public boolean hasSpilled() {
        for (Accumulator accumulator : accumulators) {
            if (accumulator.hasSpilled()) {
                return true;
            }
        }
        return false;
    }

    /** Makes ready the results of a group, and returns the first later group whose results are not. */
    public int load(int group) {
        int end = size;
        for (Accumulator accumulator : accumulators) {
            end = Math.min(end, accumulator.load(group));
        }
        return end;
    }

    /** Returns the memory that the results of some groups take in the columns that have no fixed width. */
    public long resultBytes(int from, int to) {
        long bytes = 0;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.resultBytes(from, to);
        }
        return bytes;
    }

    /** Appends the results of the groups from one up to another. */
    public void appendResults(int from, int to, TotalsBuffer out) {
        for (int index = 0; index < accumulators.length; index++) {
            int position = calls.get(index).total();
            accumulators[index].appendResults(from, to, out.column(position));
            if (accumulators[index].canOverflow()) {
                accumulators[index].appendExcess(from, to, (LongColumnBuffer) out.column(position + 1));
            }
        }
    }

    /** Gives up the room that {@link #clear} keeps for the next groups. */
    public void free() {
        words.free();
    }

    /** Forgets all groups, and frees their files and what many of them took. */
    public void clear() {
        words.clear(size * wordsPerGroup);
        size = 0;
        for (Accumulator accumulator : accumulators) {
            accumulator.clear();
        }
    }
}
