package io.dstream.stats.internal.fit;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A fitter that can also serve for each of many groups.
 *
 * @param <R> the result
 */
public interface RegressionFitter<R> extends Fitter<R> {
    /** Returns a fitter of the same model for other rows. They may share buffers, so only one of them may be reading at a time. */
    RegressionFitter<R> another();

    /** Reads the input as {@link #fit} does, but may leave the rest for later, so that several small fits can go on at once. */
    default PendingFit<R> begin(Dstream input, Run run) {
        R result = fit(input, run);
        return () -> result;
    }

    /** Fits a model to each group of a table, and returns those that can be fitted by the values of their keys. */
    static <R> Map<List<?>, R> fitEach(
            Source table, List<String> keys, Function<Schema, RegressionFitter<R>> newFitter) {
        Map<List<?>, R> fits = new LinkedHashMap<>();
        ResultTable<Boolean> marker = new ResultTable<Boolean>().add("fitted group", Type.BOOL, isFitted -> isFitted);
        Step step = input -> new GroupedFitStage<>(
                input, keys, marker, () -> newFitter.apply(input), fit -> List.of(true), fits::put);
        Pipeline.from(table).then(step).memCopy();
        return Collections.unmodifiableMap(fits);
    }
}
