package io.dstream;

/** One row is at fault. Code that sees only a chunk counts from that chunk, and its caller adds the rows before. */
public final class RowException extends DataException {
    private static final long serialVersionUID = 1;

    private final long row;
    private final String subject;
    private final String problem;

    /**
     * Creates the failure.
     *
     * @param row the row, from 0
     * @param subject what was being computed, such as {@code column "speed"}
     * @param problem sentences that give the value and what to do
     */
    public RowException(long row, String subject, String problem) {
        super("row " + (row + 1) + ", " + subject + ": " + problem);
        this.row = row;
        this.subject = subject;
        this.problem = problem;
    }

    /** Returns the row, from 0, among the rows that reached the failing step. */
    public long row() {
        return row;
    }

    /** Returns the same failure at another row. */
    public RowException at(long otherRow) {
        return new RowException(otherRow, subject, problem);
    }
}
