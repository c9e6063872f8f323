package io.dstream.transforms.internal.function.window;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an aggregate covers for each row, which end at that row or just before it unless they are centered on it.
 *
 * @param rows how many at most, or {@link #UNLIMITED}
 * @param span how far back they reach along a column, if that limits them
 * @param fewestRows below how many rows the result is null
 * @param excludesCurrent whether they end before the row and, with a span, before all rows at its time
 * @param isCentered whether half of the other rows, rounded down, come after the row
 */
public record MovingFrame(long rows, @Nullable Span span, long fewestRows, boolean excludesCurrent, boolean isCentered)
        implements WindowFrame {
    /** In place of a number of rows, any number. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    /**
     * A stretch of time.
     *
     * @param column the column of times
     * @param reach the distance at which a row is no longer covered
     */
    public record Span(String column, Distance reach) implements Serializable {
        public Span {
            if (reach.length().signum() == 0) {
                throw new PlanException("A span must be longer than zero.");
            }
        }
    }

    public MovingFrame {
        if (rows < 1) {
            throw new PlanException("A moving window needs at least 1 row, not " + rows + ".");
        }
        if (fewestRows < 0 || fewestRows > rows) {
            throw new PlanException("The fewest rows of a window must be from 0 to its size, not " + fewestRows + ".");
        }
        if (isCentered && (rows == UNLIMITED || excludesCurrent)) {
            throw notCentered();
        }
    }

    /** Returns the failure to center any other frame than one of some rows that has the current one. */
    public static PlanException notCentered() {
        return new PlanException(Diagnostic.of(
                Remedy.of("center"), " needs ", Remedy.of("rows", "Over.rows()"), ", and keeps the current row."));
    }

    /** Names the options that give a window such a frame. */
    public static Diagnostic options() {
        return Diagnostic.of(
                Remedy.of("expanding", "Over.expanding()"),
                ", ",
                Remedy.of("rows", "Over.rows()"),
                " or ",
                Remedy.of("span", "Over.span()"));
    }

    /** Returns how many of its rows come after the current one. */
    public long rowsAhead() {
        return isCentered ? (rows - 1) / 2 : 0;
    }

    public boolean isExpanding() {
        return rows == UNLIMITED && span == null;
    }

    @Override
    public String toString() {
        String extent = span != null ? span.reach() + " of " + span.column() : Messages.count(rows, "row");
        return (isExpanding() ? "expanding" : "over " + extent)
                + (fewestRows > 0 && fewestRows != rows ? ", from " + Messages.count(fewestRows, "row") : "")
                + (isCentered ? ", centered" : "")
                + (excludesCurrent ? ", without the current row" : "");
    }
}
