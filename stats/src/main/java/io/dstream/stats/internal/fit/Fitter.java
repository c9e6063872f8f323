package io.dstream.stats.internal.fit;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import java.util.BitSet;
import java.util.function.Function;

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

    /** Fits a model to a table, in a run of its own. */
    static <R> R fit(Source table, Function<Schema, Fitter<R>> newFitter) {
        return Driver.run(table.settings(), run -> {
            Fitter<R> fitter = newFitter.apply(table.draftSchema(run));
            try (Dstream rows = table.scan(new Request(run, fitter.reads()))) {
                return fitter.fit(rows, run);
            }
        });
    }
}
