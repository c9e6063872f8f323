package io.dstream.transforms.window;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.expr.Expr;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.operator.fill.FillFromRowsStep;
import io.dstream.transforms.internal.operator.fill.FillWithValueStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says how {@code Pipeline.fillNA} fills what is null or NaN. Immutable: each method returns a new value. */
public final class Fill implements Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable String value;
    private final FillFromRowsStep.@Nullable Way way;

    @SuppressWarnings("serial") // The lists of List.of are serializable.
    private final List<String> keys;

    private final @Nullable String on;
    private final @Nullable Distance within;

    private Fill(
            @Nullable String value,
            FillFromRowsStep.@Nullable Way way,
            List<String> keys,
            @Nullable String on,
            @Nullable Distance within) {
        this.value = value;
        this.way = way;
        this.keys = keys;
        this.on = on;
        this.within = within;
    }

    /**
     * Fills with a value that {@link Expr#lit} takes. Text is read as the type of each column. A column of integers that
     * cannot hold a number is widened.
     */
    public static Fill value(Object value) {
        return new Fill(Evaluator.valueOf(Expr.lit(value)).text(0), null, List.of(), null, null);
    }

    /** Fills with the nearest value before. */
    public static Fill forward() {
        return from(FillFromRowsStep.Way.FORWARD);
    }

    /** Fills with the nearest value after. */
    public static Fill backward() {
        return from(FillFromRowsStep.Way.BACKWARD);
    }

    /** Fills from the line between the nearest values on both sides. Integers become float64. */
    public static Fill linear() {
        return from(FillFromRowsStep.Way.LINEAR);
    }

    private static Fill from(FillFromRowsStep.Way way) {
        return new Fill(null, way, List.of(), null, null);
    }

    /** Takes values only from rows with the same keys, which need not be adjacent. */
    public Fill by(String... columns) {
        return new Fill(value, way, List.of(columns), on, within);
    }

    /** Measures distances along a column of times or numbers, which must not run backward, and not in rows. */
    public Fill on(String column) {
        return new Fill(value, way, keys, column, within);
    }

    /** Takes no value from further away along {@link #on}, and draws no line between values that are further apart. */
    public Fill within(Duration distance) {
        return new Fill(value, way, keys, on, Distance.of(distance));
    }

    /** Does what {@link #within(Duration)} does, given a duration such as {@code 5m}, or a number. */
    public Fill within(String distance) {
        return new Fill(value, way, keys, on, Distance.parse(distance));
    }

    /** Returns the step that fills some columns in this way. */
    public Step toStep(List<String> columns) {
        if (way == null) {
            if (on != null || within != null) {
                throw new PlanException(Diagnostic.of(
                        Remedy.of("on"),
                        " and ",
                        Remedy.of("within"),
                        " go with ",
                        Remedy.of("forward"),
                        ", ",
                        Remedy.of("backward"),
                        " or ",
                        Remedy.of("linear"),
                        ", not with ",
                        Remedy.of("value"),
                        "."));
            }
            return new FillWithValueStep(columns, Objects.requireNonNull(value), keys);
        }
        if (on == null && within != null && within.isDuration()) {
            throw new PlanException(Diagnostic.of(
                    Remedy.of("within"), " needs ", Remedy.of("on"), ", the column of times to measure along."));
        }
        return new FillFromRowsStep(columns, way, keys, on, within);
    }
}
