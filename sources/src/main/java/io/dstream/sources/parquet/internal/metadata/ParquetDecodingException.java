package io.dstream.sources.parquet.internal.metadata;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Why some bytes cannot be read. Whoever knows the file and the column turns this into a message that names them. */
public final class ParquetDecodingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isLackOfMemory;

    private ParquetDecodingException(String sentences, boolean isLackOfMemory) {
        super(sentences);
        this.isLackOfMemory = isLackOfMemory;
    }

    public static ParquetDecodingException damage(String problem) {
        return new ParquetDecodingException("the file is damaged: " + problem + ". Get or write it again.", false);
    }

    public static void damageUnless(boolean sound, String problem) {
        if (!sound) {
            throw damage(problem);
        }
    }

    /** Returns a part that the format requires, although its structures leave it optional. */
    public static <T> T required(@Nullable T part, String name) {
        if (part == null) {
            throw damage(name + " is missing");
        }
        return part;
    }

    public static ParquetDecodingException unsupported(String feature) {
        return new ParquetDecodingException(feature + " is not supported. Write the file again without it.", false);
    }

    /** The file is sound, but no type of ours holds a value exactly. */
    public static ParquetDecodingException misfit(String problem) {
        return new ParquetDecodingException(
                problem + ". Leave the column out, or write it again as another type.", false);
    }

    public static void requireUtf8(boolean isUtf8) {
        if (!isUtf8) {
            throw misfit("a string is not valid UTF-8");
        }
    }

    public static ParquetDecodingException tooLarge(String what, long bytes) {
        return new ParquetDecodingException(
                what + " of " + MemoryBudget.describe(bytes)
                        + " does not fit in memory. Raise the heap (-Xmx) or the budget.",
                true);
    }

    DstreamException at(Diagnostic place) {
        Diagnostic message = Diagnostic.of(place, ": " + getMessage());
        return isLackOfMemory
                ? new ResourceException(message.as(DstreamException.Kind.OVER_BUDGET))
                : new DataException(message);
    }
}
