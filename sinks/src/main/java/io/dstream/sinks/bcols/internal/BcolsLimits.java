package io.dstream.sinks.bcols.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.PlanException;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.StringColumn;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sources.bcols.internal.BcolsFolder;
import io.dstream.sources.bcols.internal.Dtype;
import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Refuses what Bcols cannot hold, and tells of what it can hold but the Go package cannot read. */
final class BcolsLimits {
    /** Go reads a string and its newline through a buffer of this size. */
    private static final int GO_LINE_BYTES = 4096;

    private BcolsLimits() {}

    static Dtype dtypeOf(Field field, Run run) {
        String name = field.name();
        if (!BcolsFolder.isFileName(name)) {
            throw new PlanException(Diagnostic.of("Bcols names a file after each column, and " + Messages.quote(name)
                            + " cannot be the name of a file. Rename the column.")
                    .inColumn(name));
        }
        if (name.contains(".") || name.equals("dtypes")) {
            run.notice("The Go package will not find the file of column " + Messages.quote(name)
                    + ". To read it there, give it a name that has no dot and is not dtypes.");
        }
        return Dtype.of(field.type())
                .orElseThrow(() -> new TypeException(
                        "Bcols cannot hold column " + Messages.quote(name) + ", which is "
                                + field.type().withArticle()
                                + ". Convert it to a number or a string, or write a .dstream file.",
                        field));
    }

    /** Throws for the first row that cannot be written, whichever column it is in. */
    static void checkRows(Chunk chunk, long rowsBefore, Run run) {
        RowException first = null;
        int rows = chunk.size();
        for (int position = 0; position < chunk.schema().size(); position++) {
            Column column = chunk.column(position);
            String name = chunk.schema().field(position).name();
            boolean mayFail = column instanceof StringColumn || (column instanceof LongColumn && column.mayHaveNulls());
            for (int row = 0; mayFail && row < rows; row++) {
                String problem = problem(column, row, name, run);
                if (problem != null) {
                    first = RowException.inColumn(rowsBefore + row, name, problem);
                    rows = row;
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private static @Nullable String problem(Column column, int row, String name, Run run) {
        if (column.isNull(row)) {
            return "Bcols holds a null only in a float column. Write a .dstream or .parquet file, or fill the nulls with fill-na.";
        }
        if (column instanceof StringColumn text) {
            int start = text.start(row);
            int end = text.end(row);
            // Go would drop a last carriage return, as part of the line end.
            if (Words.indexOf(text.bytes(), start, end, (byte) '\n') < end
                    || (end > start && text.bytes()[end - 1] == '\r')) {
                return "Bcols ends each string by a newline, so it cannot hold " + Messages.quote(text.text(row))
                        + ". Replace the line break, or write a .dstream file.";
            }
            if (end - start >= GO_LINE_BYTES) {
                run.notice("The Go package cannot read column " + Messages.quote(name) + ", which has a string of "
                        + GO_LINE_BYTES + " bytes or more.");
            }
        }
        return null;
    }
}
