package io.dstream.stats.model;

import io.dstream.DataException;
import io.dstream.spi.Diagnostic;

/** The data do not determine the estimates, so none are given. */
public final class FitException extends DataException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    /** Why there are no estimates. */
    public enum Reason {
        /** There are too few complete rows, or no events. */
        TOO_FEW_ROWS,
        /** A term is a linear combination of others, or does not vary. */
        COLLINEAR,
        /** Some terms predict some outcomes perfectly, so their estimates are infinite. */
        SEPARATION,
        /** The iterations did not settle. */
        NO_CONVERGENCE
    }

    /** Creates the failure. */
    public FitException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    FitException(Reason reason, Diagnostic message) {
        super(message);
        this.reason = reason;
    }

    /** Returns why there are no estimates. */
    public Reason reason() {
        return reason;
    }
}
