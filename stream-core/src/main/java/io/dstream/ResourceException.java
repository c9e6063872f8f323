package io.dstream;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The machine is at fault: a file that cannot be read or written, or too little memory. */
public final class ResourceException extends DstreamException {
    private static final long serialVersionUID = 1;

    /** Creates the failure. */
    public ResourceException(String message) {
        super(message, null);
    }

    /** Creates the failure of an action such as {@code read trips.csv}. */
    public ResourceException(String action, IOException cause) {
        super("Cannot " + action + ": " + reason(cause) + ".", cause);
    }

    /** Returns the failure of a file that is no longer what a run first found. */
    public static ResourceException changed(String file) {
        return new ResourceException(
                Messages.visible(file) + " changed while it was in use. Run again when nothing is writing to it.");
    }

    static ResourceException interrupted() {
        return new ResourceException("The run was stopped, because its thread was interrupted.");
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
        if (cause instanceof EOFException) {
            return "it is cut off before its end";
        }
        String reason = cause instanceof FileSystemException fault ? fault.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, cause.toString()).replaceFirst("\\.$", "");
    }
}
