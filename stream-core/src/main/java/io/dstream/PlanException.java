package io.dstream;

import io.dstream.spi.Diagnostic;

/** What was asked for makes no sense: an unknown column, a malformed expression, an option out of range. */
public class PlanException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public PlanException(String message) {
        this(Diagnostic.of(message));
    }

    /** Creates the failure with its column, place and remedies. */
    public PlanException(Diagnostic diagnostic) {
        super(diagnostic, Kind.INVALID_PLAN, null);
    }
}
