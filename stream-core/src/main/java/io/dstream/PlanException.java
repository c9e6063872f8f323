package io.dstream;

/** What was asked for makes no sense: an unknown column, a malformed expression, an option out of range. */
public class PlanException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public PlanException(String message) {
        super(message, null);
    }
}
