package io.dstream;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The machine is at fault: a file that cannot be read or written, or too little memory. */
public final class ResourceException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public ResourceException(String message) {
        this(Diagnostic.of(message));
    }

    /** Creates the failure with its column, place and remedies. */
    public ResourceException(Diagnostic diagnostic) {
        super(diagnostic, Kind.RESOURCE_FAILURE, null);
    }

    /** Creates the failure of an action such as {@code read trips.csv}. */
    public ResourceException(String action, IOException cause) {
        this(Diagnostic.of(action), cause);
    }

    /** Creates the failure of an action that has a place or names an option. */
    public ResourceException(Diagnostic action, IOException cause) {
        super(
                Diagnostic.of("Cannot ", action, ": " + reason(cause) + "."),
                cause instanceof NoSuchFileException ? Kind.FILE_NOT_FOUND : Kind.RESOURCE_FAILURE,
                cause);
    }

    /** Returns the failure to read a file, which is given as a path or a name. */
    public static ResourceException unreadable(Object file, IOException cause) {
        return cannot("read ", file.toString(), cause);
    }

    /** Returns the failure to write a file, which is given as a path or a name. */
    public static ResourceException unwritable(Object file, IOException cause) {
        return cannot("write ", file.toString(), cause);
    }

    private static ResourceException cannot(String verb, String file, IOException cause) {
        return new ResourceException(
                Diagnostic.of(verb + Messages.visible(file)).about(file).at(Place.of(file)), cause);
    }

    /** Returns the failure of a file that is no longer what a run first found. */
    public static ResourceException changed(String file) {
        return new ResourceException(
                Messages.aboutFile(file, " changed while it was in use. Run again when nothing is writing to it."));
    }

    private static String reason(IOException cause) {
        if (cause instanceof ClosedChannelException) {
            return "a thread that was using it was interrupted";
        }
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder. Check the path";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof CharacterCodingException) {
            return "its text is not valid in its encoding";
        }
        if (cause instanceof EOFException) {
            return "it is cut off before its end";
        }
        String reason = cause instanceof FileSystemException fault ? fault.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, cause.toString()).replaceFirst("\\.$", "");
    }
}
