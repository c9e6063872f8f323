package io.dstream;

/** The data is at fault: a malformed file, a value that does not fit, an overflow. */
public class DataException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public DataException(String message) {
        super(message, null);
    }
}
