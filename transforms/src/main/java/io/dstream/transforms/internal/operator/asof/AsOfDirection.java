package io.dstream.transforms.internal.operator.asof;

import io.dstream.transforms.internal.function.window.Distance;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which right row of its key a left row takes.
 *
 * @param isForward whether it is the first at or after its time, rather than the last at or before
 * @param isStrict whether one at the very same time is passed over
 * @param within how far away it may be, if there is a limit
 */
public record AsOfDirection(
        boolean isForward, boolean isStrict, @Nullable Distance within) implements Serializable {
    @Override
    public String toString() {
        return (isStrict ? "strictly " : "")
                + (isForward ? "forward" : "backward")
                + (within == null ? "" : " within " + within);
    }
}
