package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyEncoder;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins left rows with a {@link JoinHashTable}, a chunk at a time, and gives the result in chunks of a bounded size. */
final class JoinProbe {
    private static final int MAX_ROWS = 8192;

    /** Bounds a chunk in which a long row is repeated. */
    private static final int MAX_BYTES = 1 << 21;

    private final JoinHashTable table;
    private final JoinType joinType;
    private final Schema output;
    private final int[] keyPositions;
    private final KeyEncoder keys;
    private final int[] leftOutput;
    private final int[] rightOutput;
    private final int rightShift;
    private final MatchCounts counts;
    private final ChunkBuffer lefts;
    private final ChunkBuffer rights;
    private final Selection kept = new Selection();
    private final int maxRows;
    private final long maxBytes;
    private final int[] leftRows;
    private final int[] rightRows;

    private @Nullable Chunk left;
    private int[] matches = {};
    private int row;
    private boolean hasWideRows;

    /** The left table may have more columns than the plan knows of, all of which come out before the right ones. */
    JoinProbe(JoinHashTable table, JoinPlan plan, Schema leftSchema, BitSet leftColumns, MatchCounts counts) {
        int keyCount = plan.right().keys().length;
        this.table = table;
        this.joinType = plan.joinType();
        this.output = JoinColumns.joined(
                leftSchema,
                plan.output()
                        .fields()
                        .subList(plan.left().schema().size(), plan.output().size()));
        this.keyPositions = plan.left().keys();
        this.keys = KeyEncoder.of(keyPositions);
        this.leftOutput = leftColumns.get(0, leftSchema.size()).stream().toArray();
        this.rightOutput = plan.rightOutput().stream().toArray();
        this.rightShift = leftSchema.size() - keyCount;
        this.counts = counts;
        this.maxRows = MemoryBudget.of(plan.run()).chunkRows(MAX_ROWS);
        this.maxBytes = Math.min(
                MAX_BYTES,
                2 * MemoryBudget.of(plan.run()).columnBytes() * (leftOutput.length + rightOutput.length + 1));
        this.leftRows = new int[maxRows];
        this.rightRows = new int[maxRows];
        this.lefts = new ChunkBuffer(leftSchema, leftColumns);
        this.rights = new ChunkBuffer(table.rows().schema(), plan.rightOutput());
    }

    Schema schema() {
        return output;
    }

    /** Takes the next left rows, which must stay valid until {@link #next} has given null. */
    void start(Chunk chunk) {
        left = chunk;
        row = 0;
        matches = table.firstMatches(chunk, keyPositions, keys);
        hasWideRows =
                table.widestRow() + (table.hasUniqueKeys() ? 0 : JoinHashTable.widestRow(chunk)) > maxBytes / maxRows;
        counts.count(matches, chunk.size(), table);
    }

    void stop() {
        left = null;
    }

    /** Returns more of the result, perhaps no rows, or null when the left rows are done. */
    @Nullable
    Chunk next() {
        Chunk chunk = left;
        if (chunk == null || row == chunk.size()) {
            return null;
        }
        if (!joinType.pairsRows()) {
            row = chunk.size();
            kept.selectAll(chunk.size());
            kept.keepIf(each -> (matches[each] == JoinHashTable.NONE) == joinType.keepsUnmatchedLeft());
            return combine(lefts.filter(chunk, kept), null);
        }
        int from = row;
        int count = pair(chunk, Math.min(chunk.size(), from + maxRows));
        boolean eachOnce = table.hasUniqueKeys() && count == row - from;
        Chunk leftPart = eachOnce ? chunk.slice(from, row) : lefts.gather(chunk, leftRows, count);
        return combine(leftPart, rights.gather(table.rows(), rightRows, count));
    }

    /** Lists pairs for the left rows up to a limit, moving each row's match along its chain, and returns how many. */
    private int pair(Chunk chunk, int limit) {
        long bytes = 0;
        int count = 0;
        int at = row;
        while (at < limit && count < maxRows && bytes < maxBytes) {
            int match = matches[at];
            leftRows[count] = at;
            if (match == JoinHashTable.NONE) {
                rightRows[count] = table.size();
                count += joinType.keepsUnmatchedLeft() ? 1 : 0;
                at++;
            } else {
                rightRows[count++] = match;
                bytes += hasWideRows ? table.rows().byteSize(match, match + 1) + chunk.byteSize(at, at + 1) : 0;
                table.markMatched(match);
                matches[at] = table.next(match);
                at += matches[at] == JoinHashTable.NONE ? 1 : 0;
            }
        }
        row = at;
        return count;
    }

    private Chunk combine(Chunk leftPart, @Nullable Chunk rightPart) {
        Column[] columns = new Column[output.size()];
        for (int position : leftOutput) {
            columns[position] = leftPart.column(position);
        }
        for (int index = 0; rightPart != null && index < rightOutput.length; index++) {
            columns[rightOutput[index] + rightShift] = rightPart.column(rightOutput[index]);
        }
        return leftPart.with(output, columns);
    }
}
