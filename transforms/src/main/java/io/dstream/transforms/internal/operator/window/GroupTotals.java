package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.ChunkAggregation;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.SortedLookup;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates over the whole of each group, which the step {@code aggregate} works out. The rows look their group's results up in a
 * hash table or, if that does not fit, are merged with them by sorting.
 */
final class GroupTotals implements Lookahead.Local {
    /** The results are copied as they grow, and their keys take as much again in the table. */
    private static final int COPIES = 3;

    private static final int BYTES_PER_GROUP = 48;
    private static final long MOST_BYTES = 1L << 31;

    private final Schema input;
    private final int[] keys;
    private final List<Assignment> aggregates;
    private final RowNumbering numbering;

    /** Among the numbered rows. They lead the rows that the stage gives. */
    private final int[] groupKeys;

    private final ScanStage stage;
    private final BitSet reads;

    GroupTotals(Schema input, int[] keys, List<Assignment> aggregates) {
        this.input = input;
        this.keys = IntStream.of(keys).distinct().toArray();
        this.aggregates = aggregates;
        this.numbering = new RowNumbering(input);
        this.groupKeys = HeldPasses.withinSegments(numbering, this.keys);
        List<Assignment> named = IntStream.of(groupKeys)
                .mapToObj(numbering.schema().names()::get)
                .map(name -> new Assignment(name, Expr.col(name)))
                .toList();
        this.stage = AggregateStep.stage(named, aggregates, numbering.schema());
        this.reads = stage.needs(Request.allColumns(stage.schema())).get(0, input.size());
    }

    @Override
    public BitSet reads() {
        return reads;
    }

    @Override
    public long buffers() {
        return stage.footprint(Request.allColumns(stage.schema())).buffers()
                + stage.schema().size();
    }

    @Override
    public Lookup newLookup(Run run) {
        return new WithinChunk(run);
    }

    @Override
    public Results resolve(Block block) {
        Run run = block.run();
        BitSet all = Request.allColumns(stage.schema());
        try (PackedRows totals = new PackedRows(stage.schema(), all, run)) {
            RowException failure = null;
            try {
                totals.addAll(stage.open(block.scanNumbered(reads), new Request(run, all)));
            } catch (RowException ofGroup) {
                // Groups come in order of first appearance, so the first row without results is the first of the bad
                // group.
                failure = ofGroup;
            }
            MemoryReservation reservation = MemoryBudget.of(run).newReservation();
            long bytes = COPIES * totals.rawBytes() + BYTES_PER_GROUP * totals.size();
            if (totals.size() > 1 && bytes > Math.min(reservation.limit(), MOST_BYTES)) {
                return merged(block, totals, failure);
            }
            Table table = new Table(totals, failure, reservation);
            reservation.hold(bytes);
            return table;
        }
    }

    private int[] keysOfTotals() {
        return IntStream.range(0, groupKeys.length).toArray();
    }

    private Results merged(Block block, PackedRows totals, @Nullable RowException failure) {
        RowFailures.First first = new RowFailures.First();
        int[] ofTotals = keysOfTotals();
        SortedLookup.Check hasTotals = new SortedLookup.Check() {
            @Override
            public boolean accepts(Chunk rows, int row, Chunk groups, int group) {
                return true;
            }

            @Override
            public void miss(Chunk rows, int row) {
                first.report(
                        ((LongColumn) rows.column(numbering.row())).raw(row), () -> Objects.requireNonNull(failure));
            }
        };
        Request numbers = new Request(block.run(), ColumnNames.setOf(numbering.row()));
        Request all = new Request(block.run(), Request.allColumns(stage.schema()));
        Dstream found = SortedLookup.of(
                HeldPasses.sort(block.scanNumbered(ColumnNames.setOf(keys)), numbers, groupKeys),
                HeldPasses.sort(totals.all().scan(all.columns(), false), all, ofTotals),
                new SortedLookup.Neighbour(groupKeys, ofTotals, ofTotals.length, true, false, hasTotals),
                IntStream.range(groupKeys.length, stage.schema().size()).toArray());
        return StoredResults.sortedBack(found, block, false, first);
    }

    /** Gives rows the results of their groups, up to the first row whose group has none. A long result is repeated for only a few at once. */
    private final class Spreader implements Answer {
        private final List<ColumnBuffer> buffers = new ArrayList<>();
        private final long room;
        private Chunk totals = Chunk.of(Schema.of());
        private int[] groups = {};
        private @Nullable RowException failure;

        Spreader(Run run) {
            this.room = MemoryBudget.of(run).slot() / 4;
            for (int position = groupKeys.length; position < stage.schema().size(); position++) {
                buffers.add(ColumnBuffer.of(stage.schema().field(position).type()));
            }
        }

        Answer spread(Chunk ofGroups, int[] groupOfRow, int rows, @Nullable RowException ofGroup) {
            int good = ofGroup == null ? rows : 0;
            while (good < rows && groupOfRow[good] >= 0 && groupOfRow[good] < ofGroups.size()) {
                good++;
            }
            totals = ofGroups;
            groups = groupOfRow;
            failure = ofGroup == null || good == rows ? null : ofGroup.at(good);
            return this;
        }

        @Override
        public @Nullable RowException failure() {
            return failure;
        }

        @Override
        public int endOfPiece(int from, int to) {
            int end = to;
            for (int index = 0; index < buffers.size(); index++) {
                Column values = total(index);
                if (WordColumn.hasHandles(values.type())) {
                    int row = from;
                    for (long bytes = 0; row < end && bytes <= room / buffers.size(); row++) {
                        bytes += values.byteSize(groups[row], groups[row] + 1);
                    }
                    end = row;
                }
            }
            return end;
        }

        @Override
        public List<@Nullable Column> columns(int from, int to) {
            int[] picks = from == 0 ? groups : Arrays.copyOfRange(groups, from, to);
            List<@Nullable Column> columns = new ArrayList<>();
            for (ColumnBuffer buffer : buffers) {
                buffer.gather(total(columns.size()), picks, to - from);
                columns.add(buffer.column());
            }
            return columns;
        }

        private Column total(int index) {
            return totals.column(totals.schema().size() - buffers.size() + index);
        }
    }

    private final class Table implements Results {
        private final Run run;
        private final KeyHashTable numbers;
        private final Chunk results;
        private final @Nullable RowException failure;
        private final MemoryReservation reservation;

        Table(PackedRows totals, @Nullable RowException failure, MemoryReservation reservation) {
            this.run = totals.run();
            this.numbers = new KeyHashTable(run);
            this.failure = failure;
            this.reservation = reservation;
            this.results = totals.size() == 0
                    ? Chunk.empty(totals.schema())
                    : totals.newCodec().read(totals.pieces(0, totals.size()), 0, totals.size());
            HashedKeys ofTotals = new HashedKeys(keysOfTotals());
            int step = MemoryBudget.of(run).chunkRows(Source.DEFAULT_CHUNK_SIZE);
            for (int from = 0; from < results.size(); from += step) {
                numbers.add(
                        ofTotals.encode(results.slice(from, Math.min(from + step, results.size())))
                                .partition(1),
                        0);
            }
        }

        @Override
        public Lookup newLookup() {
            HashedKeys hashed = new HashedKeys(LocalGroups.withinSegments(input, keys));
            Spreader spreader = new Spreader(run);
            return (rows, first) -> {
                int[] groups = groupKeys.length == 0
                        ? new int[rows.size()]
                        : numbers.find(hashed.encode(rows).partition(1), 0);
                return spreader.spread(results, groups, rows.size(), failure);
            };
        }

        @Override
        public void close() {
            reservation.release();
        }
    }

    private final class WithinChunk implements Lookup {
        private final ChunkAggregation aggregation;
        private final Spreader spreader;
        private final LocalGroups groups;

        WithinChunk(Run run) {
            this.aggregation = new ChunkAggregation(aggregates, input, run);
            this.groups = new LocalGroups(input, keys, run);
            this.spreader = new Spreader(run);
        }

        /** Finds the results of the groups that come before the first bad one. */
        @Override
        public Answer find(Chunk rows, long first) {
            int[] numbers = groups.of(rows);
            aggregation.add(rows, numbers, groups.count());
            RowException failure = null;
            for (int count = groups.count(); count > 0; count = (int) failure.row()) {
                try {
                    return spreader.spread(aggregation.results(count), numbers, rows.size(), failure);
                } catch (RowException bad) {
                    failure = bad;
                }
            }
            return spreader.spread(Chunk.empty(aggregation.schema()), numbers, rows.size(), failure);
        }
    }
}
