package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.internal.function.expr.KernelCall;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aggregate that needs all the values of a group. They go through a sort, which may spill, and come back by group. */
public abstract class SortingAccumulator extends Accumulator {
    /** The word that counts the values collected. A subclass has those after it. */
    static final int COUNT = 0;

    static final int GROUP_COLUMN = 0;
    static final int VALUE_COLUMN = 1;

    /** The rows of the chunk at hand that are to be collected. */
    final Selection chosen = new Selection();

    private final Schema pairs;
    private final List<SortKey> order;
    private final LongColumnBuffer groupOfRow = new LongColumnBuffer(Type.INT64);
    private final ChunkBuffer filtered;
    private final ColumnBuffer results;
    private @Nullable ExternalSorter sorter;
    private @Nullable Dstream sorted;
    private int unread;

    /** The values of a group come back in ascending order, or else in the order of their rows. */
    SortingAccumulator(Type result, Type values, boolean ascending, int wordsPerGroup) {
        super(result, wordsPerGroup);
        this.pairs = Schema.of(new Field("group", Type.INT64), new Field("value", values));
        this.order = ascending ? SortKey.ascending(GROUP_COLUMN, VALUE_COLUMN) : SortKey.ascending(GROUP_COLUMN);
        this.filtered = new ChunkBuffer(pairs);
        this.results = ColumnBuffer.of(result);
    }

    /** Narrows the {@link #chosen} rows of a chunk of groups and values. */
    abstract void choose(Chunk rows);

    /** Takes some of the values of a group, which start at an index among all of them. */
    abstract void take(int group, long index, Column values, int from, int to, ColumnBuffer out);

    /** Appends the result of a group whose values have all been taken. */
    abstract void conclude(int group, ColumnBuffer out);

    @Override
    public void open(Run run) {
        sorter = new ExternalSorter(pairs, Request.allColumns(pairs), order, run);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        Column values = arguments[0];
        long[] groups = groupOfRow.resize(values.size());
        for (int range = 0; range < ranges.count(); range++) {
            Arrays.fill(groups, ranges.start(range), ranges.end(range), ranges.group(range));
        }
        Chunk rows = Chunk.of(pairs, groupOfRow.column(), values);
        chosen.selectAll(rows.size());
        choose(rows);
        for (int index = 0; index < chosen.size(); index++) {
            int group = (int) groups[chosen.get(index)];
            set(group, COUNT, get(group, COUNT) + 1);
        }
        if (chosen.size() > 0) {
            Objects.requireNonNull(sorter).add(filtered.filter(rows, chosen));
        }
    }

    /** Returns how many groups fit in a batch, if a word holds the bytes of each one's result. */
    final int fitBy(int word, int first, int count) {
        int fitting = 0;
        for (long bytes = 0; fitting < count && bytes < RESULT_BYTES; fitting++) {
            bytes += get(first + fitting, word);
        }
        return fitting;
    }

    static int groupOf(Chunk rows, int row) {
        return (int) ((LongColumn) rows.column(GROUP_COLUMN)).raw(row);
    }

    @Override
    public void advance(int first, int count) {
        results.clear();
        for (int group = first; group < first + count; group++) {
            for (long index = 0; index < get(group, COUNT); ) {
                Column values = nextValues();
                int from = values.size() - unread;
                int taken = (int) Math.min(unread, get(group, COUNT) - index);
                take(group, index, values, from, from + taken, results);
                index += taken;
                unread -= taken;
            }
            conclude(group, results);
        }
    }

    private Column nextValues() {
        if (sorted == null) {
            sorted = Objects.requireNonNull(sorter).sorted();
        }
        if (unread == 0 && sorted.next()) {
            unread = sorted.chunk().size();
        }
        return sorted.chunk().column(VALUE_COLUMN);
    }

    @Override
    public void finish(KernelCall batch, int first) {
        batch.result().append(results.column(), 0, batch.size());
    }

    @Override
    public void clear() {
        super.clear();
        sorted = null;
        unread = 0;
        if (sorter != null) {
            sorter.clear();
        }
    }
}
