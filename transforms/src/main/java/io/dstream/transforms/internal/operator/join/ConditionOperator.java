package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.join.range.Candidates;
import io.dstream.transforms.internal.operator.join.range.KeyCandidates;
import io.dstream.transforms.internal.operator.join.range.OrderedCandidates;
import io.dstream.transforms.internal.operator.join.range.RangeIndex;
import io.dstream.transforms.internal.operator.join.table.JoinIndex;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.RowPages;
import io.dstream.transforms.internal.operator.join.table.RowSummary;
import io.dstream.transforms.internal.operator.join.table.RowsByKey;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins left rows, in their order, with a table of right ones under a {@link PairCondition}. It treats each row alone. */
final class ConditionOperator implements MorselOperator {
    /** Where one match is enough, a row's candidates are tested so many at a time. */
    private static final int TRIED_AT_ONCE = 128;

    private final JoinPlan plan;
    private final JoinType type;
    private final PairCondition condition;
    private final JoinTable table;
    private final MatchCounts counts;
    private final PieceSize piece;
    private final RowsByKey groups;
    private final @Nullable RangeIndex index;
    private final boolean sortsMatches;

    /** Tells whether each held row has matched, if that matters. Lanes only ever set these. */
    private final boolean[] isMatched;

    ConditionOperator(JoinPlan plan, JoinTable table, MatchCounts counts) {
        this.plan = plan;
        this.type = plan.joinType();
        this.condition = Objects.requireNonNull(plan.condition());
        this.table = table;
        this.counts = counts;
        this.piece = PieceSize.of(plan);
        this.groups = table.rowsByKey();
        this.index = condition.bounds().isEmpty()
                ? null
                : new RangeIndex(table, plan.right().schema(), condition.bounds(), plan.run());
        this.sortsMatches = index != null && plan.isOrderSeen() && (type.pairsRows() || condition.canFail());
        this.isMatched = new boolean[type.keepsUnmatchedRight() ? table.size() : 0];
        int lanes = sortsMatches ? MemoryBudget.of(plan.run()).ringSlots() : 0;
        table.charge(isMatched.length + lanes * OrderedCandidates.bytes(table.size()));
    }

    @Override
    public Schema schema() {
        return plan.output();
    }

    @Override
    public Lane newLane(Morsel morsel) {
        Candidates found = index == null ? new KeyCandidates(groups) : index.newSearch();
        return new MatchingLane(morsel, sortsMatches ? new OrderedCandidates(found, table.size()) : found);
    }

    @Override
    public void rewind() {
        Arrays.fill(isMatched, false);
    }

    /** Returns, once all rows have probed, the held rows that none of them matched, with their own columns. */
    Dstream unmatchedRight(Schema schema) {
        Schema numbered = ColumnNames.withOwn(schema, "(held row)", Type.INT64);
        Supplier<UnaryOperator<Chunk>> selector = () -> {
            ChunkBuffer buffer = new ChunkBuffer(schema);
            Selection unmatched = new Selection();
            return rows -> {
                int first = (int) ((LongColumn) rows.column(schema.size())).raw(0);
                unmatched.selectAll(rows.size());
                unmatched.keepIf(row -> !isMatched[first + row]);
                return buffer.filter(rows.with(schema, Arrays.copyOf(rows.columns(), schema.size())), unmatched);
            };
        };
        Dstream rows = MorselScan.append(table.scan(), new RowNumberOperator(numbered), plan.run());
        return MorselScan.append(rows, new RowOperator(schema, selector), plan.run());
    }

    /** For each piece it lists some candidates, tests them, and gives what has then been settled. */
    private final class MatchingLane implements Lane {
        private final Morsel morsel;
        private final Candidates candidates;
        private final JoinIndex.Finder finder = table.newFinder(plan.left().keys());
        private final PairCondition.@Nullable Tester tester = condition.newTester();
        private final ChunkBuffer testedLefts = new ChunkBuffer(plan.left().schema(), condition.testedLeft());
        private final RowPages.Gatherer testedRights = table.newGatherer(condition.testedRight());
        private final Selection passed = new Selection();
        private final ChunkBuffer lefts =
                new ChunkBuffer(plan.left().schema(), plan.left().output());
        private final RowPages.Gatherer rights = table.newGatherer(plan.right().output());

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
        private int[] pairLefts = {};
        private int[] pairRights = {};
        private int[] outLefts = {};
        private int[] outRights = {};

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
            long widestLeft = RowSummary.widestRow(chunk, plan.left().columns());
            room = piece.pairs(chunk.size(), table.widestRow() + widestLeft);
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
                failure = tester.select(
                        testedLefts.gather(rows, pairLefts, pairs), testedRights.gather(pairRights, pairs), passed);
                row = failure == null ? row : pairLefts[(int) failure.row()];
                pairs = keepPassed();
            }
            int count = settle(first, pairs);
            if (failure != null) {
                fail(failure);
            } else if (!hasMore()) {
                counts.add(rows, withNone, withSeveral);
            }
            if (count == 0) {
                return null;
            }
            return plan.combine(
                    isEveryRowOnce(count) ? rows : lefts.gather(rows, outLefts, count),
                    type.pairsRows() ? rights.gather(outRights, count) : null);
        }

        private int listCandidates() {
            int count = 0;
            boolean isEnough = quota < Integer.MAX_VALUE && matches > 0;
            while (row < rows.size() && count < room) {
                if (count == pairRights.length) {
                    pairRights = Arrays.copyOf(pairRights, Math.max(2 * count, rows.size()));
                    pairLefts = Arrays.copyOf(pairLefts, pairRights.length);
                }
                int limit = Math.min(room, pairRights.length);
                int end = isEnough ? count : candidates.next(pairRights, count, count + Math.min(limit - count, quota));
                for (; count < end; count++) {
                    pairLefts[count] = row;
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
                pairLefts[index] = pairLefts[kept[index]];
                pairRights[index] = pairRights[kept[index]];
            }
            return passed.size();
        }

        /** Lists what comes out, given the matches of the rows from one on, and returns how many rows that is. */
        private int settle(int first, int pairs) {
            if (outLefts.length < pairs + row - first) {
                outLefts = new int[pairRights.length + rows.size()];
                outRights = new int[outLefts.length];
            }
            boolean pairsRows = type.pairsRows();
            boolean keepsUnmatched = type.keepsUnmatchedLeft();
            int count = 0;
            int pair = 0;
            for (int each = first; each <= row; each++) {
                int start = pair;
                for (; pair < pairs && pairLefts[pair] == each; pair++) {
                    if (pairsRows) {
                        outLefts[count] = each;
                        outRights[count++] = pairRights[pair];
                    }
                }
                matches = Math.min(matches + pair - start, 2);
                if (each < row) {
                    if (matches == 0 ? keepsUnmatched : !pairsRows && !keepsUnmatched) {
                        outLefts[count] = each;
                        outRights[count++] = table.size();
                    }
                    withNone += matches == 0 ? 1 : 0;
                    withSeveral += matches >>> 1;
                    matches = 0;
                }
            }
            for (pair = 0; isMatched.length > 0 && pair < pairs; pair++) {
                isMatched[pairRights[pair]] = true;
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
            while (count == rows.size() && same < count && outLefts[same] == same) {
                same++;
            }
            return same == rows.size();
        }
    }
}
