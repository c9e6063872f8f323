package io.dstream.internal;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.spi.Diagnostic;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A notice about a column of text such as {@code 9:30}, which is due only if a step orders its values. It goes with the
 * {@link Field}, for the run in which the source made it.
 */
public final class OrderCaveat implements Serializable {
    public static final OrderCaveat NONE = new OrderCaveat(null, Diagnostic.NONE, 0);

    private static final long serialVersionUID = 1;

    private final Diagnostic message;
    private final int safeWidth;
    private transient @Nullable Run run;

    /**
     * Creates a caveat for a run.
     *
     * @param safeWidth the length to which zeros pad all values, so that they order rightly as text, or 0 if they do not
     */
    public OrderCaveat(@Nullable Run run, Diagnostic message, int safeWidth) {
        this.run = run;
        this.message = message;
        this.safeWidth = safeWidth;
    }

    /** Gives the notice, if it is due, for a step that orders the values among themselves. */
    public void onOrder() {
        onOrderAgainst(safeWidth);
    }

    /** Does the same for a step that compares them with a text of some length. */
    public synchronized void onOrderAgainst(int width) {
        if (run != null && (safeWidth == 0 || width < safeWidth)) {
            run.notice(message);
            run = null;
        }
    }
}
