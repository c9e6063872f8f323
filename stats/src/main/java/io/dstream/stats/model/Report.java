package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Schema;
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
record Report<R>(boolean isSummary, List<FitListener<R>> listeners) implements Serializable {
    static <R> Report<R> plain() {
        return new Report<>(false, List.of());
    }

    Report<R> asSummary() {
        return new Report<>(true, listeners);
    }

    Report<R> to(FitListener<R> listener) {
        return new Report<>(
                isSummary,
                Stream.concat(listeners.stream(), Stream.of(listener)).toList());
    }

    Stage stage(Schema schema, Supplier<Fitter<R>> newFitter, Function<R, DataFrame> toTable) {
        return new FitStage<>(schema, newFitter, result -> {
            listeners.forEach(listener -> listener.fitted(result));
            return toTable.apply(result);
        });
    }
}
