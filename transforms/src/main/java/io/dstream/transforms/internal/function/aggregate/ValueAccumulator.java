package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.type.NestedOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose result is one of its values, of any type. A subclass says which.
 *
 * <p>Text can grow after its group was let in. When it outgrows the memory, the values so far are spilled as candidates, and in
 * the end each group picks again among its own.
 */
abstract class ValueAccumulator extends Accumulator {
    static final int STATUS = 0;

    /** The bits of the value or, for a text, its start and end in the pool, which spares a comparison two misses of the cache. */
    static final int VALUE = 1;

    /** Only for values of no fixed width: the row in the pool, and in the high half the bytes of the longest candidate. */
    private static final int POOLED = 2;

    /** Only for those too: a word for the subclass. */
    static final int OWN = 3;

    static final long NOTHING = 0;
    private static final long KEPT_NULL = 1;
    static final long KEPT_VALUE = 2;

    private static final int SMALLEST_UNTIDY_POOL = 1 << 16;

    private static final int MOST_BYTES_KEPT = 1 << 18;

    /** Text is held in one array, with room to grow. */
    private static final long MOST_TIDY_BYTES = 1 << 28;

    /** The pool is copied as it grows and as it is tidied. */
    private static final int COPIES = 4;

    private final @Nullable GroupMemory memory;
    private final GroupedRows mergedRows = new GroupedRows();

    /** Every value that was kept since the pool was last tidied. */
    private ColumnBuffer pool;

    private @Nullable ColumnBuffer sparePool;
    private @Nullable Column view;
    private long poolBytes;
    private long tidyBytes;

    /** The groups that may have a value in the pool. */
    private int firstPooled;

    private int pooledEnd;

    ValueAccumulator(Type type, @Nullable GroupMemory memory) {
        super(type, isFixedWidth(type) ? 2 : 4);
        this.memory = memory;
        this.pool = ColumnBuffer.of(type);
    }

    private static boolean isFixedWidth(Type type) {
        return !type.isHeldAsBytes() && !type.isNested();
    }

    /** Only one value of each range is then copied. */
    @Override
    final boolean prefersRanges() {
        return !isFixedWidth(type());
    }

    /** Makes a copy of a row the result of a group. */
    final void keep(int group, Column values, int row) {
        set(group, STATUS, values.isNull(row) ? KEPT_NULL : KEPT_VALUE);
        if (values instanceof LongColumn longs) {
            set(group, VALUE, longs.raw(row));
        } else if (values instanceof DoubleColumn floats) {
            setDouble(group, VALUE, floats.raw(row));
        } else {
            pooledEnd = Math.max(pooledEnd, group + 1);
            addToPool(group, values, row);
            if (poolBytes > 2 * tidyBytes + Math.max(pooledEnd - firstPooled, SMALLEST_UNTIDY_POOL)) {
                tidyPool();
            }
        }
    }

    private void addToPool(int group, Column values, int row) {
        set(group, POOLED, halves(longest(group), pool.size()));
        int start = textEnd();
        pool.append(values, row, row + 1);
        set(group, VALUE, halves(start, textEnd()));
        view = null;
        poolBytes += values.byteSize(row, row + 1);
    }

    private int textEnd() {
        return pool instanceof StringColumnBuffer texts ? texts.position() : 0;
    }

    final Column pooled() {
        if (view == null) {
            view = pool.column();
        }
        return view;
    }

    /** Brings into the cache the texts that some groups keep. It overwrites the list of those. */
    final long prefetchTexts(int[] groups, int count) {
        byte[] texts = ((StringColumn) pooled()).bytes();
        for (int index = 0; index < count; index++) {
            groups[index] = highHalf(get(groups[index], VALUE));
        }
        long sum = 0;
        for (int index = 0; index < count; index++) {
            // A text may lie in two lines of the cache. The pool has room for a copy after its last.
            sum += texts[groups[index]] + texts[groups[index] + Words.COPY_ROOM - 1];
        }
        return sum;
    }

    private void tidyPool() {
        Column old = pooled();
        emptyPool();
        for (int group = firstPooled; group < pooledEnd; group++) {
            if (get(group, STATUS) == KEPT_VALUE) {
                addToPool(group, old, rowInPool(group));
            }
        }
        tidyBytes = poolBytes;
    }

    /** Leaves the old values readable. Two small pools take turns, so that short segments allocate nothing. */
    private void emptyPool() {
        ColumnBuffer old = pool;
        pool = sparePool == null ? ColumnBuffer.of(type()) : sparePool;
        pool.clear();
        sparePool = poolBytes > MOST_BYTES_KEPT ? null : old;
        view = null;
        poolBytes = 0;
        tidyBytes = 0;
    }

    /** Returns the sign of a row against what a group keeps. Neither is null. */
    final int compareWithKept(Column values, int row, int group) {
        if (type().isNested()) {
            return NestedOrder.compare(values, row, pooled(), rowInPool(group));
        }
        if (values instanceof StringColumn strings) {
            byte[] texts = ((StringColumn) pooled()).bytes();
            long range = get(group, VALUE);
            return Utf8Ranges.compare(
                    strings.bytes(), strings.start(row), strings.end(row), texts, highHalf(range), (int) range);
        }
        if (values instanceof DoubleColumn floats) {
            return ExactNumbers.compare(Doubles.orderKey(floats.raw(row)), Doubles.orderKey(getDouble(group, VALUE)));
        }
        long flip = TypeRules.isUint64(type()) ? Long.MIN_VALUE : 0;
        return ExactNumbers.compare(((LongColumn) values).raw(row) ^ flip, get(group, VALUE) ^ flip);
    }

    /** The other's results are candidates like any row. */
    @Override
    final void merge(Accumulator other, GroupedRows partials) {
        ColumnBuffer values = ColumnBuffer.of(type());
        int[] groups = new int[partials.to - partials.from];
        for (int index = 0; index < groups.length; index++) {
            int partial = partials.rows[partials.from + index];
            other.appendResults(partial, partial + 1, values);
            groups[index] = partials.groups[partial];
        }
        addCandidates(values.column(), mergedRows.ofAll(groups.length, groups, 0, 0));
    }

    /** Takes in listed results over other rows of their groups. */
    void addCandidates(Column results, GroupedRows rows) {
        addRows(new Column[] {results}, rows);
    }

    @Override
    long spillableBytes() {
        return tidyBytes > MOST_TIDY_BYTES ? GroupStates.TOO_MANY_BYTES : 2 * poolBytes + 3 * tidyBytes;
    }

    @Override
    void spill(int groups) {
        spillCandidates();
    }

    final void spillCandidates() {
        if (pooledEnd == 0) {
            return;
        }
        if (spilled == null) {
            spilled = new SpilledValues(
                    type(), Objects.requireNonNull(memory), group -> COPIES * longest(group), this::loadPart);
        }
        LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
        ColumnBuffer values = ColumnBuffer.of(type());
        long bytes = 0;
        for (int group = 0; group < pooledEnd; group++) {
            if (get(group, STATUS) != NOTHING) {
                long own = Long.BYTES + resultBytes(group, group + 1);
                set(group, POOLED, halves(Math.max(longest(group), own), rowInPool(group)));
                owners.append(group);
                appendResults(group, group + 1, values);
                set(group, STATUS, NOTHING);
                bytes += own;
            }
            if (bytes > SMALLEST_UNTIDY_POOL || group == pooledEnd - 1) {
                spilled.addAndClear(owners, values);
                bytes = 0;
            }
        }
        spilled.flush();
        emptyPool();
        pooledEnd = 0;
    }

    @Override
    void complete(int groups) {
        if (spilled != null) {
            spillCandidates();
            spilled.complete(groups);
        }
        // Threads that take results must not race to make the view.
        pooled();
    }

    private void loadPart(SpilledValues.Part part) {
        SpilledValues candidates = Objects.requireNonNull(spilled);
        emptyPool();
        firstPooled = part.from();
        pooledEnd = part.to();
        part.forEachChunk(chunk -> addCandidates(chunk.column(SpilledValues.VALUE), candidates.groupsOf(chunk)));
    }

    @Override
    final long resultBytes(int from, int to) {
        long bytes = 0;
        for (int group = from; poolBytes > 0 && group < to; group++) {
            bytes += get(group, STATUS) == KEPT_VALUE ? pooled().byteSize(rowInPool(group), rowInPool(group) + 1) : 0;
        }
        return bytes;
    }

    @Override
    final void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            if (get(group, STATUS) != KEPT_VALUE) {
                out.appendNull();
            } else if (out instanceof LongColumnBuffer longs) {
                longs.append(get(group, VALUE));
            } else if (out instanceof DoubleColumnBuffer floats) {
                floats.append(getDouble(group, VALUE));
            } else {
                out.append(pooled(), rowInPool(group), rowInPool(group) + 1);
            }
        }
    }

    @Override
    void clear() {
        if (poolBytes > 0) {
            emptyPool();
        }
        firstPooled = 0;
        pooledEnd = 0;
        spilled = null;
    }

    final int rowInPool(int group) {
        return (int) get(group, POOLED);
    }

    private long longest(int group) {
        return get(group, POOLED) >>> Integer.SIZE;
    }

    private static long halves(long high, int low) {
        return high << Integer.SIZE | low;
    }

    private static int highHalf(long word) {
        return (int) (word >>> Integer.SIZE);
    }
}
