package io.dstream.sources.parquet;

import io.dstream.Budget;
import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import org.jspecify.annotations.Nullable;

/** Why some bytes cannot be read. Whoever knows the file and the column turns this into a message that names them. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isLackOfMemory;

    private Fault(String sentences, boolean isLackOfMemory) {
        super(sentences);
        this.isLackOfMemory = isLackOfMemory;
    }

    static Fault damage(String problem) {
        return new Fault("the file is damaged: " + problem + ". Get or write it again.", false);
    }

    static void damageUnless(boolean sound, String problem) {
        if (!sound) {
            throw damage(problem);
        }
    }

    /** Returns a part that the format requires, although its structures leave it optional. */
    static <T> T required(@Nullable T part, String name) {
        if (part == null) {
            throw damage(name + " is missing");
        }
        return part;
    }

    static Fault unsupported(String feature) {
        return new Fault(feature + " is not supported. Write the file again without it.", false);
    }

    /** The file is sound, but no type of ours holds a value exactly. */
    static Fault misfit(String problem) {
        return new Fault(problem + ". Leave the column out, or write it again as another type.", false);
    }

    static Fault tooLarge(String what, long bytes) {
        return new Fault(
                what + " of " + Budget.describe(bytes)
                        + " does not fit in memory. Raise the heap (-Xmx) or the budget.",
                true);
    }

    DstreamException at(String place) {
        String message = place + ": " + getMessage();
        return isLackOfMemory ? new ResourceException(message) : new DataException(message);
    }
}
