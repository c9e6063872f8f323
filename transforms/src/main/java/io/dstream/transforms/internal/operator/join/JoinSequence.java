package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.internal.operator.join.table.HeldRows;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The streams of a join. When it is first read, it takes in the side that seems the smaller, and chooses how to go on by what
 * that turned out to be.
 *
 * <p>Held left rows become the table if the result may come in the order of the right rows. If not, their keys filter the right
 * rows, the table is made of what remains, and they probe it in their own order.
 */
final class JoinSequence implements StreamSequence {
    /** A whole left table is read first if the right seems so many times as large. */
    private static final long SMALLER = 2;

    /** One that filters have reduced may seem so many times the larger, since to hold a row costs less than to index it. */
    private static final int LARGER_IF_REDUCED = 4;

    /** The holding stops when the left proves so many times as large as the right seems. */
    private static final int HOPELESS = 16;

    /** To hold or to make a filter of so few rows costs next to nothing. */
    private static final int FEW_ROWS = 1 << 18;

    /** Of the work that is left when both sides have spilled. The rest is to merge the results and pass them on. */
    private static final double PART_OF_PARTITIONS = 0.6;

    private final JoinPlan plan;
    private final Run run;
    private final LeftSide left;
    private final Supplier<Dstream> openRight;
    private final PlanHints hints;
    private final boolean isCross;

    private final MatchCounts counts = new MatchCounts();

    /** The scan of the right table, until something else takes it over. */
    private @Nullable Dstream unreadRight;

    private @Nullable BuildSide right;
    private @Nullable HashJoin hashJoin;
    private @Nullable SpilledJoin spilledJoin;
    private boolean holdsLeft;

    /** The left rows that were spilled before any bad one. */
    private long spilledRows;

    /** What becomes of the rows that probe. Once it is there, a reset replays it. */
    private @Nullable Dstream joined;

    /** The held rows that come out after those. */
    private @Nullable Dstream remaining;

    private Phase phase = Phase.JOINED;

    private enum Phase {
        JOINED,
        REMAINING,
        END
    }

    JoinSequence(JoinPlan plan, Dstream left, Supplier<Dstream> openRight, PlanHints hints, boolean isCross) {
        this.plan = plan;
        this.run = plan.run();
        this.left = new LeftSide(left, plan.left(), run);
        this.openRight = openRight;
        this.hints = hints;
        this.isCross = isCross;
        this.unreadRight = openRight.get();
    }

    @Override
    public @Nullable Dstream next() {
        if (phase == Phase.JOINED) {
            phase = Phase.REMAINING;
            joined = joined == null ? start() : joined;
            return joined;
        }
        if (phase == Phase.REMAINING) {
            phase = Phase.END;
            RowException failure = counts.failure();
            if (failure != null && failure.row() < spilledRows) {
                throw failure;
            }
            left.throwFailure();
            if (!holdsLeft) {
                report();
            }
            remaining = remainingRows();
            if (remaining != null) {
                return remaining;
            }
        }
        if (holdsLeft) {
            report();
        }
        if (!run.mayReset()) {
            free();
        }
        return null;
    }

    private void report() {
        if (!isCross) {
            counts.report(plan.joinType(), hints, run);
        }
    }

    private Dstream start() {
        long leftRows = hints.estimatedRows(PlanHints.LEFT);
        long rightRows = estimatedRight();
        int fewRows = Stress.TINY_MORSELS.isOn(run.settings()) ? 0 : FEW_ROWS;
        if (readsLeftFirst(leftRows, rightRows)) {
            left.hold(
                    HOPELESS * rightRows + fewRows,
                    mayHoldLeft() && plan.joinType().keepsUnmatchedRight());
        }
        HeldRows lefts = left.whole();
        if (lefts != null) {
            filter(PlanHints.RIGHT, lefts);
            holdsLeft = mayHoldLeft() && !left.hasFailed() && lefts.size() <= estimatedRight();
            if (holdsLeft) {
                hashJoin = new HashJoin(plan, new JoinTable(lefts), true, counts);
                return hashJoin.probe(takeRight());
            }
        }
        right = new BuildSide(plan, 0);
        right.read(takeRight());
        HeldRows rights = right.held();
        if (rights == null) {
            return joinSpilled(right);
        }
        if (left.streams() && (leftRows < 0 || rights.size() <= leftRows / SMALLER + fewRows)) {
            filter(PlanHints.LEFT, rights);
        }
        JoinTable table = new JoinTable(rights);
        hashJoin = new HashJoin(plan, table, false, counts);
        boolean pairsAll = plan.joinType().pairsRows() && plan.condition() == null;
        return hashJoin.probe(left.rows(pairsAll ? table.size() / Math.max(table.keys(), 1) : 1));
    }

    /** A table of unknown size is taken to be so large that a left one of few rows goes first. */
    private long estimatedRight() {
        long rows = hints.estimatedRows(PlanHints.RIGHT);
        return rows < 0 ? SMALLER * FEW_ROWS : rows;
    }

    private boolean readsLeftFirst(long leftRows, long rightRows) {
        if (leftRows < 0 || plan.limit() != Request.NO_LIMIT || hints.runsUserCode(PlanHints.LEFT)) {
            return false;
        }
        boolean filters = false;
        for (int key = 0; key < plan.right().keys().length; key++) {
            filters |= hints.wantsKeyFilter(PlanHints.RIGHT, key);
        }
        long bytes = bytesOf(plan.left(), leftRows);
        boolean gains = (filters && hints.isReduced(PlanHints.LEFT))
                ? bytes <= LARGER_IF_REDUCED * bytesOf(plan.right(), rightRows)
                : (filters || mayHoldLeft()) && SMALLER * bytes <= bytesOf(plan.right(), rightRows);
        return gains && bytes <= MemoryBudget.of(run).newReservation().limit() / 2;
    }

    /** Returns about what some rows take with an index. */
    private static long bytesOf(KeyedColumns layout, long rows) {
        return Math.min(rows, Integer.MAX_VALUE)
                * Long.BYTES
                * (layout.columns().cardinality() + 2);
    }

    /** Tells whether the left rows may be the table. Those of a semi or an anti join then still come out in their order. */
    private boolean mayHoldLeft() {
        if (!plan.joinType().pairsRows()) {
            // Under a condition, right rows would find every pair, where a left row needs only its first.
            return plan.condition() == null;
        }
        // The keys that come out would be the right ones, and 0.0 matches -0.0.
        for (int key : plan.right().keys()) {
            Type type = plan.right().schema().field(key).type();
            if (plan.joinType().keepsUnmatchedRight() && (type.isFloat() || type.isNested())) {
                return false;
            }
        }
        return !hints.isOrderSeen() && !plan.output().isSegmented();
    }

    /** Passes the keys of some rows to an input that is yet to be read. */
    private void filter(int input, HeldRows rows) {
        for (int key = 0; key < plan.right().keys().length; key++) {
            if (hints.wantsKeyFilter(input, key)) {
                hints.filterKeys(input, key, rows.filter(key));
            }
        }
    }

    private Dstream takeRight() {
        Dstream rows = unreadRight == null ? openRight.get() : unreadRight;
        unreadRight = null;
        return rows;
    }

    private Dstream joinSpilled(BuildSide spilled) {
        JoinPlan numbered = plan.withNumberedLeft();
        SpilledJoin join = new SpilledJoin(numbered, spilled, counts);
        spilledJoin = join;
        RowNumberOperator numbers = new RowNumberOperator(numbered.left().schema());
        left.drain(rows -> join.spilling(MorselScan.append(rows, numbers, run)));
        Progress.of(run).phase(PART_OF_PARTITIONS, join::joinPartitions);
        spilled.close();
        spilledRows = numbers.delivered();
        return MorselScan.append(
                join.joined(),
                new RowOperator(plan.output(), () -> rows -> unnumbered(rows, counts.goodRows(spilledRows))),
                run);
    }

    /** Drops the numbers, and the rows that were spilled after a bad one. */
    private Chunk unnumbered(Chunk rows, long goodRows) {
        int position = plan.left().schema().size();
        LongColumn numbers = (LongColumn) rows.column(position);
        int end = rows.size();
        while (end > 0 && numbers.raw(end - 1) >= goodRows) {
            end--;
        }
        Column[] columns = Arrays.copyOf(rows.columns(), plan.output().size());
        System.arraycopy(rows.columns(), position + 1, columns, position, columns.length - position);
        return rows.with(plan.output(), columns).slice(0, end);
    }

    private @Nullable Dstream remainingRows() {
        if (holdsLeft) {
            return Objects.requireNonNull(hashJoin).remainingLeft();
        }
        if (!plan.joinType().keepsUnmatchedRight()) {
            return null;
        }
        Dstream unmatched = spilledJoin != null
                ? spilledJoin.unmatchedRight()
                : Objects.requireNonNull(hashJoin)
                        .unmatchedRight(BuildSide.layoutOf(plan).schema());
        return plan.rightAlone(unmatched, counts.nextSegment());
    }

    @Override
    public void rewind() {
        phase = Phase.JOINED;
        closeRemaining();
        if (joined != null && left.canReplay()) {
            joined.reset();
            if (spilledJoin == null) {
                counts.clear();
            }
            return;
        }
        free();
        counts.clear();
        holdsLeft = false;
        left.startOver();
        if (unreadRight == null) {
            unreadRight = openRight.get();
        } else {
            unreadRight.reset();
        }
    }

    private void closeRemaining() {
        if (remaining != null) {
            remaining.close();
            remaining = null;
        }
    }

    /** Lets go of the table and of the files, so that those of many joins do not add up. */
    @SuppressWarnings("try") // The resources are named only to be closed.
    private void free() {
        try (BuildSide table = right;
                SpilledJoin files = spilledJoin;
                Dstream rows = joined) {
            right = null;
            spilledJoin = null;
            hashJoin = null;
            joined = null;
            closeRemaining();
        } finally {
            left.dropRows();
        }
    }

    @Override
    @SuppressWarnings("try")
    public void close() {
        try (left;
                Dstream unread = unreadRight) {
            free();
        }
    }
}
