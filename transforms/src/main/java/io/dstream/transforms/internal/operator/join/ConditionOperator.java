package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.LongColumn;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.operator.join.range.Bound;
import io.dstream.transforms.internal.operator.join.range.Candidates;
import io.dstream.transforms.internal.operator.join.range.KeyCandidates;
import io.dstream.transforms.internal.operator.join.range.OrderedCandidates;
import io.dstream.transforms.internal.operator.join.range.RangeIndex;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import io.dstream.transforms.internal.operator.join.table.RowPages;
import io.dstream.transforms.internal.operator.join.table.RowSummary;
import io.dstream.transforms.internal.operator.join.table.RowsByKey;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins the rows of one side, in their order, with a table of the other under a {@link PairCondition}. It treats each row alone. */
final class ConditionOperator extends BaseOperator {
    /** Where one match is enough, a row's candidates are tested so many at a time. */
    private static final int TRIED_AT_ONCE = 128;

    private final JoinPlan plan;
    private final JoinType type;
    private final PairCondition condition;
    private final JoinTable table;
    private final boolean holdsLeft;
    private final MatchCounts counts;
    private final KeyedColumns probing;
    private final KeyedColumns held;
    private final boolean keepsUnmatched;
    private final PieceSize piece;
    private final RowsByKey groups;
    private final @Nullable RangeIndex index;
    private final boolean sortsMatches;

    /** How many hits of each held row must be told apart, which is none if nothing depends on them. */
    private final int enoughHits;

    /** The table may hold the left rows only if rows are paired, in any order, by a test that cannot fail. */
    ConditionOperator(JoinPlan plan, JoinTable table, boolean holdsLeft, MatchCounts counts) {
        super(plan.output(), 0);
        this.plan = plan;
        this.type = plan.joinType();
        this.condition = Objects.requireNonNull(plan.condition());
        this.table = table;
        this.holdsLeft = holdsLeft;
        this.counts = counts;
        this.probing = holdsLeft ? plan.right() : plan.left();
        this.held = holdsLeft ? plan.left() : plan.right();
        this.keepsUnmatched = holdsLeft ? type.keepsUnmatchedRight() : type.keepsUnmatchedLeft();
        this.piece = PieceSize.of(plan);
        this.groups = table.rowsByKey();
        List<Bound> bounds = condition.bounds().stream()
                .map(bound -> holdsLeft ? bound.mirrored() : bound)
                .toList();
        this.index = bounds.isEmpty() ? null : new RangeIndex(table, held.schema(), bounds, plan.run());
        this.sortsMatches = index != null && plan.isOrderSeen() && (type.pairsRows() || condition.canFail());
        this.enoughHits = holdsLeft ? 2 : type.keepsUnmatchedRight() ? 1 : 0;
        int lanes = sortsMatches ? MemoryBudget.of(plan.run()).ringSlots() : 0;
        table.charge(lanes * OrderedCandidates.bytes(table.size()));
        rewind();
    }

    @Override
    public Lane newLane(Morsel morsel) {
        Candidates found = index == null ? new KeyCandidates(groups) : index.newSearch();
        return new MatchingLane(morsel, sortsMatches ? new OrderedCandidates(found, table.size()) : found);
    }

    @Override
    public boolean readsAll() {
        return holdsLeft;
    }

    @Override
    public void rewind() {
        if (enoughHits > 0) {
            table.clearHits(table.size());
        }
    }

    /** For each piece it lists some candidates, tests them, and gives what has then been settled. */
    private final class MatchingLane implements Lane {
        private final Morsel morsel;
        private final Candidates candidates;
        private final JoinIndex.Finder finder = table.newFinder(probing.keys());
        private final PairCondition.@Nullable Tester tester = condition.newTester();
        private final ChunkBuffer testedOwn =
                new ChunkBuffer(probing.schema(), holdsLeft ? condition.testedRight() : condition.testedLeft());
        private final RowPages.Gatherer testedHeld =
                table.newGatherer(holdsLeft ? condition.testedLeft() : condition.testedRight());
        private final Selection passed = new Selection();
        private final ChunkBuffer buffer =
                new ChunkBuffer(probing.schema(), holdsLeft && keepsUnmatched ? probing.columns() : probing.output());
        private final RowPages.Gatherer gatherer = table.newGatherer(held.output());

        /** How many candidates of a row a piece may have. A test that can fail sees all, wherever the pieces are cut. */
        private final int quota =
                type.pairsRows() || condition.canFail() ? Integer.MAX_VALUE : tester == null ? 1 : TRIED_AT_ONCE;

        private Chunk rows = Chunk.of(Schema.of());
        private int room;

        /** The first row that may have more candidates. */
        private int row;

        /** The matches that it has had so far. */
        private int matches;

        private int withNone;
        private int withSeveral;

        // The pairs of one piece, and the rows that come out of it.
        private int[] pairOwn = {};
        private int[] pairHeld = {};
        private int[] outOwn = {};
        private int[] outHeld = {};

        MatchingLane(Morsel morsel, Candidates candidates) {
            this.morsel = morsel;
            this.candidates = candidates;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
            row = 0;
            matches = 0;
            withNone = 0;
            withSeveral = 0;
            long widest = RowSummary.widestRow(chunk, probing.columns());
            room = piece.pairs(chunk.size(), table.widestRow() + widest);
            candidates.prepare(chunk, finder.find(chunk));
            candidates.start(0);
        }

        @Override
        public boolean hasMore() {
            return row < rows.size();
        }

        @Override
        public @Nullable Chunk output() {
            RunContext.of(plan.run()).checkpoint();
            int first = row;
            int pairs = listCandidates();
            RowException failure = null;
            if (tester != null && pairs > 0) {
                Chunk own = testedOwn.gather(rows, pairOwn, pairs);
                Chunk others = testedHeld.gather(pairHeld, pairs);
                failure = holdsLeft ? tester.select(others, own, passed) : tester.select(own, others, passed);
                row = failure == null ? row : pairOwn[(int) failure.row()];
                pairs = keepPassed();
            }
            int count = settle(first, pairs);
            if (failure != null) {
                fail(failure);
            } else if (!hasMore() && !holdsLeft) {
                counts.add(rows, withNone, withSeveral);
            }
            return count == 0 ? null : combine(count);
        }

        private Chunk combine(int count) {
            Chunk own = isEveryRowOnce(count) ? rows : buffer.gather(rows, outOwn, count);
            if (!type.pairsRows()) {
                return plan.combine(own, null);
            }
            Chunk others = gatherer.gather(outHeld, count);
            if (!holdsLeft) {
                return plan.combine(own, others);
            }
            return keepsUnmatched ? plan.combineWithRightKeys(others, own, null) : plan.combine(others, own);
        }

        private int listCandidates() {
            int count = 0;
            boolean isEnough = quota < Integer.MAX_VALUE && matches > 0;
            while (row < rows.size() && count < room) {
                if (count == pairHeld.length) {
                    pairHeld = Arrays.copyOf(pairHeld, Math.max(2 * count, rows.size()));
                    pairOwn = Arrays.copyOf(pairOwn, pairHeld.length);
                }
                int limit = Math.min(room, pairHeld.length);
                int end = isEnough ? count : candidates.next(pairHeld, count, count + Math.min(limit - count, quota));
                for (; count < end; count++) {
                    pairOwn[count] = row;
                }
                if (isEnough || quota == 1 || !candidates.hasNext()) {
                    isEnough = false;
                    if (++row < rows.size()) {
                        candidates.start(row);
                    }
                } else if (count < limit) {
                    break;
                }
            }
            return count;
        }

        private int keepPassed() {
            int[] kept = passed.array();
            for (int index = 0; index < passed.size(); index++) {
                pairOwn[index] = pairOwn[kept[index]];
                pairHeld[index] = pairHeld[kept[index]];
            }
            return passed.size();
        }

        /** Lists what comes out, given the matches of the rows from one on, and returns how many rows that is. */
        private int settle(int first, int pairs) {
            if (outOwn.length < pairs + row - first) {
                outOwn = new int[pairHeld.length + rows.size()];
                outHeld = new int[outOwn.length];
            }
            boolean pairsRows = type.pairsRows();
            int count = 0;
            int pair = 0;
            for (int each = first; each <= row; each++) {
                int start = pair;
                for (; pair < pairs && pairOwn[pair] == each; pair++) {
                    if (pairsRows) {
                        outOwn[count] = each;
                        outHeld[count++] = pairHeld[pair];
                    }
                }
                matches = Math.min(matches + pair - start, 2);
                if (each < row) {
                    if (matches == 0 ? keepsUnmatched : !pairsRows && !keepsUnmatched) {
                        outOwn[count] = each;
                        outHeld[count++] = table.size();
                    }
                    withNone += matches == 0 ? 1 : 0;
                    withSeveral += matches >>> 1;
                    matches = 0;
                }
            }
            if (enoughHits > 0) {
                table.countHits(pairHeld, pairs, enoughHits);
            }
            return count;
        }

        /** Rows that have been spilled are out of order, so their failure waits until those before them have come out. */
        private void fail(RowException failure) {
            if (rows.schema().size() > condition.leftWidth()) {
                counts.noteFailure(failure.at(((LongColumn) rows.column(condition.leftWidth())).raw(row)));
            } else {
                morsel.failAt(row, failure::at);
            }
            row = rows.size();
        }

        private boolean isEveryRowOnce(int count) {
            int same = 0;
            while (count == rows.size() && same < count && outOwn[same] == same) {
                same++;
            }
            return same == rows.size();
        }
    }
}
