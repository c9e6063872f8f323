package io.dstream.transforms.window;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.expr.Assignment;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.internal.operator.window.WindowStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * Says which rows the aggregates of {@code Pipeline.window} cover. Immutable: each method returns a new
 * value.
 */
public final class Over implements Serializable {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // The lists of List.of are serializable.
    private final List<String> keys;

    private final WindowFrame extent;

    private Over(List<String> keys, WindowFrame extent) {
        this.keys = keys;
        this.extent = extent;
    }

    /** Covers the whole of each segment, or of each group within it. */
    public static Over group() {
        return new Over(List.of(), WindowFrame.Group.WHOLE);
    }

    /** Covers the rows from the first of the group up to this one. */
    public static Over expanding() {
        return new Over(List.of(), new MovingFrame(MovingFrame.UNLIMITED, null, 0, false, false));
    }

    /** Covers so many rows, of which this one is the last. The result is null until there are that many. */
    public static Over rows(long count) {
        return new Over(List.of(), new MovingFrame(count, null, count, false, false));
    }

    /**
     * Covers the rows up to this one whose time is later than its own less a length. Time that runs backward is an error.
     * A row with no time is covered by none, and its result is null.
     */
    public static Over span(String column, Duration length) {
        return span(column, Distance.of(length));
    }

    /** Does what {@link #span(String, Duration)} does, given a duration such as {@code 5m}, or a number for numbers. */
    public static Over span(String column, String length) {
        return span(column, Distance.parse(length));
    }

    private static Over span(String column, Distance length) {
        return new Over(
                List.of(),
                new MovingFrame(MovingFrame.UNLIMITED, new MovingFrame.Span(column, length), 0, false, false));
    }

    /** Divides each segment into groups with equal keys, whose rows need not be adjacent. */
    public Over by(String... columns) {
        return new Over(List.of(columns), extent);
    }

    /** Gives a result once the window has so many rows, whether or not their values are null. */
    public Over minRows(long count) {
        if (extent instanceof MovingFrame old) {
            return new Over(
                    keys, new MovingFrame(old.rows(), old.span(), count, old.excludesCurrent(), old.isCentered()));
        }
        throw new PlanException(
                Diagnostic.of(Remedy.of("min-rows"), " needs a window that moves: ", MovingFrame.options(), "."));
    }

    /** Leaves out this row and, with a span, all at its time. A number of rows then counts back from the row before. */
    public Over excludeCurrent() {
        return new Over(
                keys,
                extent instanceof MovingFrame old
                        ? new MovingFrame(old.rows(), old.span(), old.fewestRows(), true, old.isCentered())
                        : WindowFrame.Group.OTHERS);
    }

    /** Puts this row in the middle of a number of {@link #rows}. Of an even number, one more comes before it than after. */
    public Over center() {
        if (extent instanceof MovingFrame old) {
            return new Over(
                    keys, new MovingFrame(old.rows(), old.span(), old.fewestRows(), old.excludesCurrent(), true));
        }
        throw MovingFrame.notCentered();
    }

    /** Returns the step that computes some columns over these rows. */
    public Step toStep(List<Assignment> assignments) {
        return new WindowStep(assignments, keys, extent);
    }
}
