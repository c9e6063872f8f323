package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of a block as rows of their own, in its order or in the reverse of it. */
public final class StoredResults implements Lookahead.Results {
    private final PackedRows results;
    private final int firstColumn;
    private final boolean isReversed;
    private final RowFailures.First bad;

    private StoredResults(Dstream rows, int firstColumn, boolean isReversed, RowFailures.First bad, Run run) {
        this.results = PackedRows.of(rows, columnsFrom(firstColumn, rows.schema()), run);
        this.firstColumn = firstColumn;
        this.isReversed = isReversed;
        this.bad = bad;
    }

    /**
     * Reads and closes a stream that has a row for each of a block.
     *
     * @param firstColumn where the results start, which are the last columns
     * @param bad knows the first bad row of the block once the stream has been read
     */
    public static Lookahead.Results of(
            Dstream rows, int firstColumn, boolean isReversed, RowFailures.First bad, Run run) {
        return new StoredResults(rows, firstColumn, isReversed, bad, run);
    }

    /** Does the same for rows that {@link Block#scanNumbered} gave, and that are now in any order and followed by their results. */
    public static Lookahead.Results sortedBack(Dstream rows, Block block, boolean isReversed, RowFailures.First bad) {
        RowNumbering numbering = new RowNumbering(block.rows().schema());
        int firstColumn = numbering.schema().size();
        Request results = new Request(block.run(), columnsFrom(firstColumn, rows.schema()));
        return of(HeldPasses.sort(rows, results, numbering.row()), firstColumn, isReversed, bad, block.run());
    }

    private static BitSet columnsFrom(int first, Schema schema) {
        BitSet columns = new BitSet();
        columns.set(first, schema.size());
        return columns;
    }

    /** A result may be far longer than its row, as where a text fills a gap. */
    @Override
    public long rowsAtOnce(long first, long rows) {
        long room = MemoryBudget.of(results.run()).slot() / 4;
        long end = first;
        do {
            PackedRows.Piece piece = results.pieceAt(isReversed ? results.size() - 1 - end : end);
            room -= piece.packed().rawBytes();
            end = isReversed ? results.size() - piece.first() : piece.end();
        } while (end < first + rows && room > 0);
        return Math.min(end - first, rows);
    }

    @Override
    public Lookahead.Lookup newLookup() {
        PackedRows.Codec codec = results.newCodec();
        Reverser reverser = new Reverser(results.schema());
        return (rows, first) -> {
            long from = isReversed ? results.size() - first - rows.size() : first;
            Chunk found = codec.read(results.pieces(from, from + rows.size()), from, from + rows.size());
            found = isReversed ? reverser.reverse(found) : found;
            List<@Nullable Column> columns = new ArrayList<>();
            for (int position = firstColumn; position < found.schema().size(); position++) {
                columns.add(found.column(position));
            }
            return new Lookahead.WholeAnswer(columns, bad.among(first, rows.size()));
        };
    }

    @Override
    public void close() {
        results.close();
    }
}
