package io.dstream;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One row is at fault. Code that sees only a chunk counts from that chunk, and its caller adds the rows before. */
public final class RowException extends DataException {
    private static final long serialVersionUID = 1;

    private final long row;
    private final Diagnostic fault;

    /**
     * Creates the failure.
     *
     * @param row the row, from 0
     * @param subject what was being computed, such as {@code column "speed"}
     * @param problem sentences that give the value and what to do
     */
    public RowException(long row, String subject, String problem) {
        this(row, Diagnostic.of(subject + ": " + problem));
    }

    /** Creates the failure of a row, from 0, with words that start with what was being computed. */
    public RowException(long row, Diagnostic fault) {
        this(row, fault, null);
    }

    private RowException(long row, Diagnostic fault, @Nullable Throwable cause) {
        super(Diagnostic.of("row " + (row + 1) + ", ", fault).at(Place.row("", row + 1)), cause);
        this.row = row;
        this.fault = fault;
    }

    /** Returns the failure of a value in a column, whose row counts from 0. */
    public static RowException inColumn(long row, String column, String problem) {
        return new RowException(
                row,
                Diagnostic.of("column " + Messages.quote(column) + ": " + problem)
                        .inColumn(column));
    }

    /** Returns the row, from 0, among the rows that reached the failing step. */
    public long row() {
        return row;
    }

    /** Returns the same failure at another row. */
    public RowException at(long otherRow) {
        return new RowException(otherRow, fault, getCause());
    }

    /** Returns the same failure with a cause, or with none. */
    public RowException causedBy(@Nullable Throwable cause) {
        return new RowException(row, fault, cause);
    }
}
