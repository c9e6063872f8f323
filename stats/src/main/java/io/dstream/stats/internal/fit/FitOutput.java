package io.dstream.stats.internal.fit;

import io.dstream.DataFrame;
import io.dstream.Schema;
import io.dstream.stats.model.FitListener;
import io.dstream.transforms.step.Stage;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
        return new FitOutput<>(
                isSummary,
                Stream.concat(listeners.stream(), Stream.of(listener)).toList());
    }

    public Stage stage(Schema schema, Supplier<Fitter<R>> newFitter, Function<R, DataFrame> toTable) {
        return new FitStage<>(schema, newFitter, result -> {
            tell(result);
            return toTable.apply(result);
        });
    }

    /** Returns the same for each group of some keys of the input, if there are any. */
    public Stage stage(
            Schema input,
            List<String> keys,
            Schema schema,
            Supplier<Fitter<R>> newFitter,
            Function<R, DataFrame> toTable) {
        return keys.isEmpty()
                ? stage(schema, newFitter, toTable)
                : new GroupedFitStage<>(input, keys, schema, newFitter, toTable, (key, result) -> tell(result));
    }

    public void tell(R result) {
        listeners.forEach(listener -> listener.fitted(result));
    }
}
