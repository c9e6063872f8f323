package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Selection;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.operator.join.table.RowSummary;
import java.util.function.Consumer;

/** Makes the result of a join from its numbered left rows and from their matches, which bear the same numbers in the same order. */
final class PairMerger {
    private final JoinPlan plan;
    private final Dstream matches;
    private final MatchCounts counts;
    private final Consumer<Chunk> output;
    private final int numbers;
    private final PieceSize piece;
    private final int[] rightColumns;
    private final ColumnBuffer[] rightBuffers;
    private final ChunkBuffer leftBuffer;

    // The rows of the piece that is being made.
    private final Selection leftRows = new Selection();
    private final RowPicks rightRows = new RowPicks();

    private Chunk pairs;
    private int next;
    private boolean isAtEnd;

    /** Takes matches whose columns are where those of the result are. */
    PairMerger(JoinPlan plan, Dstream matches, MatchCounts counts, Consumer<Chunk> output) {
        this.plan = plan;
        this.matches = matches;
        this.counts = counts;
        this.output = output;
        this.numbers = plan.left().schema().size() - 1;
        this.piece = PieceSize.of(plan);
        this.rightColumns =
                plan.outputColumns().stream().filter(at -> at > numbers).toArray();
        this.rightBuffers = new ColumnBuffer[rightColumns.length];
        for (int index = 0; index < rightColumns.length; index++) {
            rightBuffers[index] =
                    ColumnBuffer.of(plan.output().field(rightColumns[index]).type());
        }
        this.leftBuffer = new ChunkBuffer(plan.left().schema(), plan.left().output());
        this.pairs = Chunk.empty(matches.schema());
    }

    /** Hands over the result for the next left rows. */
    void merge(Chunk lefts) {
        JoinType type = plan.joinType();
        LongColumn leftNumbers = (LongColumn) lefts.column(numbers);
        int room = piece.pairs(
                lefts.size(), RowSummary.widestRow(lefts, plan.left().output()));
        int withNone = 0;
        int withSeveral = 0;
        for (int row = 0; row < lefts.size(); row++) {
            long found = 0;
            for (; hasPair(lefts) && ((LongColumn) pairs.column(numbers)).raw(next) == leftNumbers.raw(row); next++) {
                found++;
                if (type.pairsRows()) {
                    add(lefts, row, next, room);
                }
            }
            if (found == 0 ? type.keepsUnmatchedLeft() : !type.pairsRows() && !type.keepsUnmatchedLeft()) {
                add(lefts, row, RowPicks.NONE, room);
            }
            withNone += found == 0 ? 1 : 0;
            withSeveral += found > 1 ? 1 : 0;
        }
        flush(lefts);
        counts.add(lefts, withNone, withSeveral);
    }

    private boolean hasPair(Chunk lefts) {
        if (next == pairs.size() && !isAtEnd) {
            flush(lefts);
            isAtEnd = !matches.next();
            pairs = isAtEnd ? Chunk.empty(matches.schema()) : matches.chunk();
            next = 0;
        }
        return !isAtEnd;
    }

    private void add(Chunk lefts, int row, int pair, int room) {
        leftRows.add(row);
        rightRows.add(pair);
        if (leftRows.size() >= room) {
            flush(lefts);
        }
    }

    private void flush(Chunk lefts) {
        if (leftRows.size() > 0) {
            Chunk own = leftBuffer.gather(lefts, leftRows.array(), leftRows.size());
            Column[] columns = new Column[plan.output().size()];
            JoinPlan.copy(own, plan.left().output(), columns, 0);
            for (int index = 0; index < rightColumns.length; index++) {
                columns[rightColumns[index]] = rightRows.from(pairs.column(rightColumns[index]), rightBuffers[index]);
            }
            output.accept(own.with(plan.output(), columns));
            leftRows.clear();
            rightRows.clear();
        }
    }
}
