package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.PlanException;
import io.dstream.StringColumn;
import io.dstream.internal.PackageAccess;

/** Checks the sizes that users ask for, and measures chunks against the room that the budget has for one column. */
public final class ChunkSizes {
    /** Few sources make longer columns, so with this much room it is not worth measuring text. */
    private static final int AMPLE_COLUMN_BYTES = 1 << 21;

    private ChunkSizes() {}

    /** Returns a chunk size that a user gave, or throws if it is not positive. */
    public static int requirePositive(int rows) {
        if (rows < 1) {
            throw new PlanException("A chunk size must be at least 1, not " + rows + ".");
        }
        return rows;
    }

    /** Returns how many rows from a given one fit, which is at least one. */
    public static int fitting(Chunk chunk, int from, long columnBytes) {
        int rows = (int) Math.max(1, Math.min(chunk.size() - from, columnBytes / Long.BYTES));
        while (rows > 1 && columnBytes < AMPLE_COLUMN_BYTES && !fits(chunk, from, from + rows, columnBytes)) {
            rows /= 2;
        }
        return rows;
    }

    private static boolean fits(Chunk chunk, int from, int to, long columnBytes) {
        for (int position = 0; position < chunk.schema().size(); position++) {
            if (chunk.has(position) && !fits(chunk.column(position), from, to, columnBytes)) {
                return false;
            }
        }
        return true;
    }

    /** The longest entry of a dictionary mostly spares measuring the rows. */
    private static boolean fits(Column column, int from, int to, long columnBytes) {
        boolean surelyFits = column instanceof StringColumn text
                && text.dictionary() != null
                && (PackageAccess.get().longestEntry(text) + Long.BYTES + 1L) * (to - from) / 2 <= columnBytes;
        return surelyFits || column.byteSize(from, to) / 2 <= columnBytes;
    }

    /** Returns how many rows from a given one take no more than some bytes in all their columns, or else one. */
    public static int within(Chunk chunk, int from, long bytes) {
        int rows = chunk.size() - from;
        while (rows > 1 && chunk.byteSize(from, from + rows) > bytes) {
            rows /= 2;
        }
        return rows;
    }

    /** Returns the room that a chunk needs. It is for the longs of a column, whose nulls or bounds may take as much again. */
    static long columnBytes(Chunk chunk) {
        long most = (long) chunk.size() * Long.BYTES;
        for (int position = 0; position < chunk.schema().size(); position++) {
            if (chunk.has(position)) {
                most = Math.max(most, chunk.column(position).byteSize(0, chunk.size()) / 2);
            }
        }
        return most;
    }
}
