package io.dstream.transforms.internal.operator.asof;

import io.dstream.transforms.internal.function.window.Distance;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which right row of its key a left row takes.
 *
 * @param way on which side of its time that is
 * @param isStrict whether one at the very same time is passed over
 * @param within how far away it may be, if there is a limit
 */
public record AsOfDirection(
        Way way, boolean isStrict, @Nullable Distance within) implements Serializable {
    /** The last row at or before, the first at or after, or the nearer of those two, which is the earlier if they are as near. */
    public enum Way {
        BACKWARD,
        FORWARD,
        NEAREST
    }

    @Override
    public String toString() {
        return (isStrict ? "strictly " : "")
                + way.name().toLowerCase(Locale.ROOT)
                + (within == null ? "" : " within " + within);
    }
}
