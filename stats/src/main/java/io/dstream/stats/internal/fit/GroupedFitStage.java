package io.dstream.stats.internal.fit;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stage that fits a model to each group as if that were the whole input, and gives their tables led by the keys. A group
 * whose data do not determine the model gets one row of nulls, so that a few small groups do not cost all the others.
 */
final class GroupedFitStage<R, T> implements ScanStage {
    /** The most notices of each kind. There may be very many groups. */
    private static final int MAX_NOTICES = 10;

    private final int[] keys;
    private final Schema schema;
    private final BitSet reads;
    private final ResultTable<T> layout;
    private final Supplier<RegressionFitter<R>> newFitter;
    private final Function<R, List<T>> toRows;
    private final BiConsumer<List<?>, R> listener;

    /** The listener hears of each fit with the values of its keys, which may be null, once in a run. */
    GroupedFitStage(
            Schema input,
            List<String> keyNames,
            ResultTable<T> layout,
            Supplier<RegressionFitter<R>> newFitter,
            Function<R, List<T>> toRows,
            BiConsumer<List<?>, R> listener) {
        this.keys = ColumnNames.distinctPositions(input, keyNames);
        this.schema =
                Schema.of(Stream.concat(Arrays.stream(keys).mapToObj(input::field), layout.schema().fields().stream())
                        .toList());
        this.reads = ColumnNames.union(newFitter.get().reads(), keys);
        this.newFitter = newFitter;
        this.layout = layout;
        this.toRows = toRows;
        this.listener = listener;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return (BitSet) reads.clone();
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        return new Fits(input, request.run());
    }

    private final class Fits extends Transform {
        private final RowsByGroup groups;
        private final RegressionFitter<R> prototype = newFitter.get();
        private final Run run;
        private final WorkerRing<Slot> ring;

        /** The fits that are in the ring, in its order. */
        private final Deque<GroupFit<R>> begun = new ArrayDeque<>();

        private long done;

        /** The groups that were reported, which after a reset are more than those done. */
        private long reported;

        private long remarks;
        private long refusals;

        Fits(Dstream input, Run run) {
            super(input, schema);
            this.groups = new RowsByGroup(input, keys, reads, run);
            this.run = run;
            this.ring = new WorkerRing<>(Workers.of(run), MemoryBudget.of(run).ringSlots(), Slot::new);
        }

        @Override
        protected @Nullable Chunk produce() {
            beginMore();
            if (ring.isEmpty()) {
                return null;
            }
            ring.take();
            try (GroupFit<R> fit = begun.remove()) {
                return report(fit);
            }
        }

        private void beginMore() {
            while (!ring.isFull() && (begun.isEmpty() || !begun.getLast().hasBadRow())) {
                RowsByGroup.Group group = groups.nextGroup();
                if (group == null) {
                    return;
                }
                // All of the input has been read, so this is free, and no group is refused for a wrong guess.
                run.confirmGuesses();
                begun.add(new GroupFit<>(group, prototype.another(), run));
                ring.vacant().work = begun.getLast()::solve;
                ring.submit();
            }
        }

        private Chunk report(GroupFit<R> fit) {
            Chunk key = fit.firstRow;
            boolean isNew = ++done > reported;
            reported = Math.max(reported, done);
            R result;
            try {
                result = fit.finish();
            } catch (RowException bad) {
                throw bad;
            } catch (DataException refusal) {
                if (isNew) {
                    tell(
                            ++refusals,
                            key,
                            Diagnostic.of("There is no fit. ", refusal.diagnostic()),
                            "have no fit, and so get nulls");
                }
                return keyed(
                        key,
                        1,
                        index -> Column.of(schema.field(keys.length + index).type(), (Object) null));
            }
            if (isNew) {
                fit.notices.forEach(notice -> tell(++remarks, key, notice, "have notices"));
                listener.accept(
                        Arrays.stream(keys)
                                .mapToObj(position -> key.column(position).getObject(0))
                                .toList(),
                        result);
            }
            List<T> rows = toRows.apply(result);
            return keyed(key, rows.size(), column -> layout.column(column, rows));
        }

        private void tell(long count, Chunk key, Diagnostic notice, String ofOthers) {
            if (count <= MAX_NOTICES) {
                String group = ColumnNames.key(schema.names().subList(0, keys.length), key, keys, 0);
                run.notice(Diagnostic.of("Where " + group + ": ", notice));
            } else if (count == MAX_NOTICES + 1) {
                run.notice("More groups " + ofOthers + ". They are not listed.");
            }
        }

        private Chunk keyed(Chunk key, int rows, IntFunction<Column> table) {
            Column[] columns = new Column[schema.size()];
            Arrays.setAll(
                    columns,
                    index -> index < keys.length
                            ? repeated(key.column(keys[index]), rows)
                            : table.apply(index - keys.length));
            return Chunk.of(schema, columns);
        }

        @Override
        protected void forget() {
            dropBegun();
            groups.rewind();
            done = 0;
        }

        @Override
        protected void release() {
            dropBegun();
            groups.close();
            super.release();
        }

        private void dropBegun() {
            ring.clear();
            begun.forEach(GroupFit::close);
            begun.clear();
        }
    }

    private static final class Slot implements Runnable {
        Runnable work = () -> {};

        @Override
        public void run() {
            work.run();
        }
    }

    private static Column repeated(Column value, int rows) {
        ColumnBuffer copies = ColumnBuffer.of(value.type());
        copies.gather(value, new int[rows], rows);
        return copies.column();
    }
}
