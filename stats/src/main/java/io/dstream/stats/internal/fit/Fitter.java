package io.dstream.stats.internal.fit;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A model fitted to the columns of its input, for one fit.
 *
 * @param <R> the result
 */
public interface Fitter<R> {
    /** Returns the positions of the columns that it reads. */
    BitSet reads();

    /** Reads the input to its end, leaves it open, and fits the model. */
    R fit(Dstream input, Run run);

    /** Reads the input as {@link #fit} does, but may leave the rest for later, so that several small fits can go on at once. */
    default PendingFit<R> begin(Dstream input, Run run) {
        R result = fit(input, run);
        return () -> result;
    }

    /** Fits a model to a table, in a run of its own. */
    static <R> R fit(Source table, Function<Schema, Fitter<R>> newFitter) {
        return Driver.run(table.settings(), run -> {
            Fitter<R> fitter = newFitter.apply(table.draftSchema(run));
            try (Dstream rows = table.scan(new Request(run, fitter.reads()))) {
                return fitter.fit(rows, run);
            }
        });
    }

    /** Fits a model to each group of a table, and returns those that can be fitted by the values of their keys. */
    static <R> Map<List<?>, R> fitEach(Source table, List<String> keys, Function<Schema, Supplier<Fitter<R>>> fitters) {
        Map<List<?>, R> fits = new LinkedHashMap<>();
        DataFrame one =
                DataFrame.builder().add("fitted group", new boolean[] {true}).build();
        Step step =
                input -> new GroupedFitStage<>(input, keys, one.schema(), fitters.apply(input), fit -> one, fits::put);
        Pipeline.from(table).then(step).memCopy();
        return Collections.unmodifiableMap(fits);
    }
}
