package io.dstream;

import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The base of every failure that dstream reports. The message says where, what, and what to do, and so do the accessors. */
public abstract class DstreamException extends RuntimeException {
    private static final long serialVersionUID = 2;

    /** What went wrong. A release may tell more kinds apart. */
    public enum Kind {
        /** A request that makes no sense, for a reason that has no kind of its own. */
        INVALID_PLAN,
        /** A name that no column has. */
        UNKNOWN_COLUMN,
        /** A name that no function, type, step or option has. */
        UNKNOWN_NAME,
        /** An expression that does not parse. */
        SYNTAX_ERROR,
        /** A step that cannot apply to the type of a column. */
        WRONG_TYPE,
        /** An expression that chooses rows, but is not of type bool. */
        NOT_A_CONDITION,
        /** A fault in the data that has no kind of its own. */
        INVALID_DATA,
        /** Files that are read as one table, but do not agree. */
        FILES_DIFFER,
        /** A file or a folder that does not exist. */
        FILE_NOT_FOUND,
        /** A file, a database or a thread that failed. */
        RESOURCE_FAILURE,
        /** More than the memory budget allows. */
        OVER_BUDGET,
        /** A run that a {@link Cancellation} stopped. */
        CANCELLED
    }

    private final Diagnostic diagnostic;

    DstreamException(Diagnostic diagnostic, Kind unlessGiven, @Nullable Throwable cause) {
        super(diagnostic.toString(), cause);
        this.diagnostic = diagnostic.kind() == null ? diagnostic.as(unlessGiven) : diagnostic;
    }

    /** Returns what went wrong. */
    public final Kind kind() {
        return Objects.requireNonNull(diagnostic.kind());
    }

    /** Returns the name of the column that the failure is about. */
    public final Optional<String> column() {
        return Optional.ofNullable(diagnostic.column());
    }

    /** Returns where in the data the failure lies. */
    public final Optional<Place> place() {
        return Optional.ofNullable(diagnostic.place());
    }

    /** Returns the options that the message points to. */
    public final List<Remedy> remedies() {
        return diagnostic.remedies();
    }

    /** Returns the words and the data together, to word them for the command or to pass them on in another failure. */
    public final Diagnostic diagnostic() {
        return diagnostic;
    }
}
