package io.dstream;

import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The data is at fault: a malformed file, a value that does not fit, an overflow. */
public class DataException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public DataException(String message) {
        this(Diagnostic.of(message));
    }

    /** Creates the failure with its column, place and remedies. */
    public DataException(Diagnostic diagnostic) {
        this(diagnostic, null);
    }

    DataException(Diagnostic diagnostic, @Nullable Throwable cause) {
        super(diagnostic, Kind.INVALID_DATA, cause);
    }
}
