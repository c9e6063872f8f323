package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import io.dstream.transforms.internal.operator.join.table.RowPages;
import io.dstream.transforms.internal.operator.join.table.RowSummary;
import io.dstream.transforms.internal.operator.join.table.RowsByKey;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins the rows of one side, in their order, with a table of the other. It treats each row alone. */
final class ProbeOperator extends BaseOperator {
    private final JoinPlan plan;
    private final JoinTable table;
    private final boolean holdsLeft;
    private final MatchCounts counts;
    private final KeyedColumns probing;
    private final BitSet copied;
    private final boolean keepsUnmatched;
    private final BitSet gathered;

    /** Whether the keys that come out are those of the probing right rows, which are at hand, where held ones lie far apart. */
    private final boolean givesRightKeys;

    private final @Nullable RowsByKey matches;

    /** How many hits of each key must be told apart, which is none if nothing depends on them. */
    private final int enoughHits;

    private final PieceSize piece;

    ProbeOperator(JoinPlan plan, JoinTable table, boolean holdsLeft, MatchCounts counts) {
        super(plan.output(), 0);
        JoinType type = plan.joinType();
        this.plan = plan;
        this.table = table;
        this.holdsLeft = holdsLeft;
        this.counts = counts;
        this.probing = holdsLeft ? plan.right() : plan.left();
        this.keepsUnmatched = holdsLeft ? type.keepsUnmatchedRight() : type.keepsUnmatchedLeft();
        this.givesRightKeys = holdsLeft
                && (keepsUnmatched || (type.pairsRows() && givesKeys(plan.left()) && plan.areMatchingKeysIdentical()));
        this.copied = givesRightKeys ? probing.columns() : probing.output();
        this.gathered =
                givesRightKeys ? plan.leftOutputWithoutKeys() : (holdsLeft ? plan.left() : plan.right()).output();
        this.matches = type.pairsRows() ? table.rowsByKey() : null;
        this.enoughHits = holdsLeft ? (type.pairsRows() ? 2 : 1) : (type.keepsUnmatchedRight() ? 1 : 0);
        this.piece = PieceSize.of(plan);
        rewind();
    }

    private static boolean givesKeys(KeyedColumns side) {
        return side.output().intersects(ColumnNames.union(new BitSet(), side.keys()));
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return matches == null ? new FilteringLane() : new PairingLane(matches);
    }

    @Override
    public boolean readsAll() {
        return holdsLeft;
    }

    @Override
    public void rewind() {
        if (enoughHits > 0) {
            table.clearHits(table.keys());
        }
    }

    private int[] find(JoinIndex.Finder finder, Chunk rows) {
        int[] keys = finder.find(rows);
        if (enoughHits > 0) {
            table.countHits(keys, rows.size(), enoughHits);
        }
        return keys;
    }

    /** Lists the rows whose key was found, or else those whose key was not, and returns how many. */
    private static int select(int[] keys, int size, boolean wantsAbsent, int[] selected) {
        int flip = wantsAbsent ? 0 : 1;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int key = keys[row];
            selected[count] = row;
            count += (key >>> 31) ^ flip;
        }
        return count;
    }

    /** Does a semi or an anti join. If the table holds the left rows, it only counts their hits. */
    private final class FilteringLane implements Lane {
        private final JoinIndex.Finder finder = table.newFinder(probing.keys());
        private final ChunkBuffer buffer = new ChunkBuffer(probing.schema(), copied);
        private @Nullable Chunk result;

        @Override
        public void prepare(Chunk rows) {
            int[] keys = find(finder, rows);
            if (!holdsLeft) {
                int count = select(keys, rows.size(), keepsUnmatched, keys);
                result = plan.combine(count == rows.size() ? rows : buffer.gather(rows, keys, count), null);
            }
        }

        @Override
        public @Nullable Chunk output() {
            return result;
        }
    }

    private final class PairingLane implements Lane {
        private final RowsByKey matches;
        private final JoinIndex.Finder finder = table.newFinder(probing.keys());
        private final ChunkBuffer buffer = new ChunkBuffer(probing.schema(), copied);
        private final RowPages.Gatherer gatherer = table.newGatherer(gathered);
        private Chunk rows = Chunk.of(Schema.of());
        private int[] keys = {};

        // The pairs of one piece.
        private int[] probingRows = {};
        private int[] heldRows = {};

        // For each row that comes out, its position, and the places of the matches that it has yet to be paired with.
        private int[] active = {};
        private int[] starts = {};
        private int[] ends = {};
        private int activeRows;
        private int next;

        private long pairs;
        private long widestPair;

        PairingLane(RowsByKey matches) {
            this.matches = matches;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
            keys = find(finder, chunk);
            if (active.length < chunk.size()) {
                active = new int[chunk.size() + chunk.size() / 4];
            }
            int matched = select(keys, chunk.size(), false, active);
            activeRows = keepsUnmatched ? chunk.size() : matched;
            for (int row = 0; matched < activeRows && row < activeRows; row++) {
                active[row] = row;
            }
            next = 0;
            pairs = activeRows;
            widestPair = table.widestRow();
            int withSeveral = 0;
            if (!matches.areUnique() || !fitsInPiece(pairs)) {
                withSeveral = findMatches();
                widestPair += withSeveral > 0 ? RowSummary.widestRow(chunk, copied) : 0;
            }
            if (!holdsLeft) {
                counts.add(chunk, chunk.size() - matched, withSeveral);
            }
        }

        private boolean fitsInPiece(long count) {
            return widestPair * count <= piece.bytes();
        }

        /** Finds the places of the matches, counts the pairs, and returns how many rows have several. */
        private int findMatches() {
            if (starts.length < activeRows) {
                starts = new int[active.length];
                ends = new int[active.length];
            }
            int withSeveral = 0;
            long count = 0;
            for (int index = 0; index < activeRows; index++) {
                int key = keys[active[index]];
                starts[index] = key == JoinIndex.ABSENT ? JoinIndex.ABSENT : matches.start(key);
                ends[index] = matches.start(key + 1);
                count += ends[index] - starts[index];
                withSeveral += (starts[index] + 1 - ends[index]) >>> 31;
            }
            pairs = count;
            return withSeveral;
        }

        @Override
        public @Nullable Chunk output() {
            if (activeRows == 0) {
                return null;
            }
            int room = (int) Math.min(pairs, Math.max(piece.rows(), rows.size()));
            if (heldRows.length < room) {
                heldRows = new int[room + room / 4];
            }
            if (pairs == activeRows && fitsInPiece(pairs)) {
                pairEachOnce();
                return combine(activeRows == rows.size() ? rows : buffer.gather(rows, active, activeRows), activeRows);
            }
            if (probingRows.length < room) {
                probingRows = new int[heldRows.length];
            }
            int count = fitsInPiece(room) ? pair(room) : pairWithinBytes(room);
            return combine(buffer.gather(rows, probingRows, count), count);
        }

        private void pairEachOnce() {
            next = activeRows;
            if (gathered.isEmpty()) {
                return;
            }
            if (matches.areUnique()) {
                for (int index = 0; index < activeRows; index++) {
                    heldRows[index] = rowAt(keys[active[index]]);
                }
            } else {
                for (int index = 0; index < activeRows; index++) {
                    heldRows[index] = rowAt(starts[index]);
                }
            }
        }

        /** The place before the first stands for the row of nulls. */
        private int rowAt(int place) {
            return place == JoinIndex.ABSENT ? table.size() : matches.rowAt(place);
        }

        /** Lists the next pairs, and returns how many. */
        private int pair(int room) {
            int count = 0;
            while (next < activeRows && count < room) {
                int row = active[next];
                int start = starts[next];
                int length = Math.min(ends[next] - start, room - count);
                for (int index = 0; index < length; index++) {
                    probingRows[count + index] = row;
                    heldRows[count + index] = rowAt(start + index);
                }
                count += length;
                starts[next] = start + length;
                next += start + length == ends[next] ? 1 : 0;
            }
            return count;
        }

        /** Does the same for rows of which some may be long. */
        private int pairWithinBytes(int room) {
            int count = 0;
            for (long bytes = 0; next < activeRows && count < room && bytes < piece.bytes(); count++) {
                probingRows[count] = active[next];
                heldRows[count] = rowAt(starts[next]++);
                bytes += gatherer.byteSize(heldRows[count]) + rows.byteSize(active[next], active[next] + 1);
                next += starts[next] == ends[next] ? 1 : 0;
            }
            return count;
        }

        private Chunk combine(Chunk own, int count) {
            Chunk held = gatherer.gather(heldRows, count);
            if (!holdsLeft) {
                return plan.combine(own, held);
            }
            return givesRightKeys ? plan.combineWithRightKeys(held, own, null) : plan.combine(held, own);
        }

        @Override
        public boolean hasMore() {
            return next < activeRows;
        }
    }
}
