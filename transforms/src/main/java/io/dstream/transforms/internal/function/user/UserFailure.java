package io.dstream.transforms.internal.function.user;

import io.dstream.RowException;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.KernelCall;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a user's code threw. A failed assertion counts too, since it may come of a wrong guess at the types as well.
 *
 * @param action what was called
 */
public record UserFailure(String action, Throwable cause) {
    public String problem() {
        return action + " threw " + Messages.visible(cause.toString());
    }

    public RowException at(KernelCall batch, int row) {
        return batch.failure(row, problem()).causedBy(cause);
    }

    /**
     * Keeps the failure of the earliest row that the aggregates of a step could not take in. It waits here until the result of a
     * group that has such a row is needed, so that neither threads nor spilling decide which is reported.
     */
    public static final class Earliest {
        private long row;
        private @Nullable UserFailure failure;

        /** Takes the failure of a row of the step's input, from 0. */
        public synchronized void offer(long badRow, String action, Throwable cause) {
            if (failure == null || badRow < row) {
                row = badRow;
                failure = new UserFailure("in row " + (badRow + 1) + " of the input, " + action, cause);
            }
        }

        public synchronized UserFailure get() {
            return Objects.requireNonNull(failure);
        }
    }
}
