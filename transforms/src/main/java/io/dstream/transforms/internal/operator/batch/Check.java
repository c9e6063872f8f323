package io.dstream.transforms.internal.operator.batch;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One check of an {@link AssertStep}, fitted to its input.
 *
 * @param columns the positions of the columns that it reads
 * @param marks the position of its marks
 * @param isOfKey whether those columns are a key, which passes if it has a null
 */
@SuppressWarnings("ArrayRecordComponent") // Checks are never compared.
record Check(String name, int[] columns, int marks, boolean isOfKey) {
    /** Returns the first row from one on that fails, or the size of the chunk. */
    int nextFailure(Chunk chunk, int from) {
        LongColumn passes = (LongColumn) chunk.column(marks);
        int row = from;
        while (row < chunk.size()
                && ((passes.raw(row) != 0 && !passes.isNull(row))
                        || (isOfKey && JoinColumns.hasNullKey(chunk, columns, row)))) {
            row++;
        }
        return row;
    }

    /** Returns a row for a report, given how many came before its chunk. */
    String example(Chunk chunk, int row, long rowsBefore) {
        List<String> names =
                IntStream.of(columns).mapToObj(chunk.schema().names()::get).toList();
        return "row " + (rowsBefore + row + 1) + (names.isEmpty() ? "" : ": ")
                + ColumnNames.key(names, chunk, columns, row);
    }
}
