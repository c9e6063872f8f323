package io.dstream;

import org.jspecify.annotations.Nullable;

/** The base of every failure that dstream reports. The message says where, what, and what to do. */
public abstract class DstreamException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DstreamException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
