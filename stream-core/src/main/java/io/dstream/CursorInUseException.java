package io.dstream;

/** The refusal of a second reader by a source that {@link Source#of} made from one cursor. */
public final class CursorInUseException extends PlanException {
    private static final long serialVersionUID = 1;

    CursorInUseException() {
        super("A source made from a cursor can be read by only one stream at a time."
                + " Close the other stream, or collect the rows with memCopy() and read those.");
    }
}
