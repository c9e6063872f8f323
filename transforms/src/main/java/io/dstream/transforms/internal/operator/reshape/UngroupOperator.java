package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.ListColumn;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.operator.ColumnErrors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Hands out the elements of lists as views, in pieces that bound what the repeated columns take. */
final class UngroupOperator extends BaseOperator {
    private static final int MAX_ROWS = 1 << 15;
    private static final long MAX_REPEATED_BYTES = 1 << 18;

    private final Schema input;
    private final int[] lists;
    private final boolean keepsEmpty;
    private final BitSet others;
    private final int[] repeatedNested;

    /** Whether anything depends on the row that an element came from. */
    private final boolean needsOwners;

    private final Run run;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();

    UngroupOperator(Schema input, Schema schema, int[] lists, boolean keepsEmpty, Request request) {
        super(schema, 0);
        this.input = input;
        this.lists = lists;
        this.keepsEmpty = keepsEmpty;
        this.run = request.run();
        this.others = (BitSet) request.columns().clone();
        Arrays.stream(lists).forEach(others::clear);
        this.repeatedNested = others.stream()
                .filter(position -> schema.field(position).type().isNested())
                .toArray();
        this.needsOwners = keepsEmpty || !others.isEmpty() || schema.isSegmented();
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new UngroupLane();
    }

    @Override
    public @Nullable Dstream finish() {
        if (dropped.get() > 0) {
            run.notice("Of " + Messages.count(rows.get(), "row") + ", ungroup dropped " + dropped + " whose "
                    + Messages.quote(schema.names().get(lists[0])) + " is empty or null.");
        }
        return null;
    }

    @Override
    public void rewind() {
        rows.set(0);
        dropped.set(0);
    }

    private final class UngroupLane implements Lane {
        private final ChunkBuffer repeated = new ChunkBuffer(input, others);
        private final int mostRows = MemoryBudget.of(run).chunkRows(MAX_ROWS);
        private final RowPicks picks = new RowPicks();
        private final ColumnBuffer[] padded = Arrays.stream(lists)
                .mapToObj(position -> ColumnBuffer.of(schema.field(position).type()))
                .toArray(ColumnBuffer[]::new);
        private int[] owners = {};
        private Chunk chunk = Chunk.of(Schema.of());
        private int row;
        private int element;

        /** The empty lists of the chunk that have yet to be given a row. */
        private int unpadded;

        @Override
        public void prepare(Chunk next) {
            chunk = next;
            row = 0;
            element = 0;
            ListColumn first = list(0);
            for (int index = 1; index < lists.length; index++) {
                requireEqualLengths(first, index);
            }
            int empty = 0;
            for (int each = 0; each < next.size(); each++) {
                empty += first.length(each) == 0 ? 1 : 0;
            }
            rows.addAndGet(next.size());
            unpadded = keepsEmpty ? empty : 0;
            dropped.addAndGet(empty - unpadded);
            int most = Math.min(first.start(next.size()) + unpadded, mostRows);
            owners = owners.length < most ? new int[most] : owners;
        }

        private ListColumn list(int index) {
            return chunk.column(lists[index]).asLists();
        }

        private void requireEqualLengths(ListColumn first, int index) {
            ListColumn other = list(index);
            for (int each = 0; each < chunk.size(); each++) {
                if (first.length(each) != other.length(each)) {
                    throw new RowException(
                            each,
                            ColumnErrors.naming(
                                    "ungroup: ",
                                    schema.names().get(lists[0]),
                                    " has " + Messages.count(first.length(each), "element") + ", but "
                                            + Messages.quote(schema.names().get(lists[index])) + " has "
                                            + other.length(each)
                                            + ". Ungroup one at a time, or filter such rows out first."));
                }
            }
        }

        @Override
        public boolean hasMore() {
            return element < list(0).start(chunk.size()) || unpadded > 0;
        }

        @Override
        public @Nullable Chunk output() {
            if (!hasMore()) {
                return null;
            }
            int first = element;
            int count = needsOwners ? findOwners() : passElements();
            boolean isPadded = count > element - first;
            picks.clear();
            for (int index = 0, next = first; isPadded && index < count; index++) {
                picks.add(list(0).length(owners[index]) == 0 ? RowPicks.NONE : next++);
            }
            Chunk gathered = repeated.gather(chunk, owners, count);
            Column[] columns = Arrays.copyOf(gathered.columns(), schema.size());
            for (int index = 0; index < lists.length; index++) {
                Column elements = list(index).elements();
                columns[lists[index]] = isPadded ? picks.from(elements, padded[index]) : elements.slice(first, element);
            }
            return Chunk.of(schema, count, columns, schema.isSegmented() ? gathered.segments() : null);
        }

        /** Moves over the elements of the next piece, and returns how many there are. */
        private int passElements() {
            int count = Math.min(list(0).start(chunk.size()) - element, mostRows);
            element += count;
            return count;
        }

        /** Does the same, noting the row of each. */
        private int findOwners() {
            ListColumn first = list(0);
            int count = 0;
            for (long room = MAX_REPEATED_BYTES; row < chunk.size() && count < owners.length && room > 0; ) {
                long bytes = 1;
                for (int position : repeatedNested) {
                    bytes += chunk.column(position).byteSize(row, row + 1);
                }
                int taken = (int) Math.min(Math.min(first.end(row) - element, owners.length - count), room / bytes + 1);
                element += taken;
                if (keepsEmpty && first.length(row) == 0) {
                    taken = 1;
                    unpadded--;
                }
                Arrays.fill(owners, count, count + taken, row);
                count += taken;
                room -= taken * bytes;
                row += element == first.end(row) ? 1 : 0;
            }
            return count;
        }
    }
}
