package io.dstream.stats.internal.fit;

import io.dstream.Schema;
import io.dstream.internal.Copies;
import io.dstream.stats.model.FitListener;
import io.dstream.transforms.step.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a regression does with its result when it is a step.
 *
 * @param isSummary whether it gives one row about the fit, rather than a row for each term
 * @param listeners those that hear of the result
 */
public record FitOutput<R>(boolean isSummary, List<FitListener<R>> listeners) implements Serializable {
    public static <R> FitOutput<R> plain() {
        return new FitOutput<>(false, List.of());
    }

    public FitOutput<R> asSummary() {
        return new FitOutput<>(true, listeners);
    }

    public FitOutput<R> to(FitListener<R> listener) {
        return new FitOutput<>(isSummary, Copies.plus(listeners, listener));
    }

    /** Returns the stage that fits the input or, if there are keys, each of its groups, and gives some rows about each result. */
    public <T> Stage stage(
            Schema input,
            List<String> keys,
            ResultTable<T> layout,
            Supplier<RegressionFitter<R>> newFitter,
            Function<R, List<T>> toRows) {
        if (!keys.isEmpty()) {
            return new GroupedFitStage<>(input, keys, layout, newFitter, toRows, (key, result) -> tell(result));
        }
        return new FitStage<R>(layout.schema(), newFitter::get, result -> {
            tell(result);
            return layout.table(toRows.apply(result));
        });
    }

    public void tell(R result) {
        listeners.forEach(listener -> listener.fitted(result));
    }
}
