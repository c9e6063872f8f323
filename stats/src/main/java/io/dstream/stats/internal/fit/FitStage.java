package io.dstream.stats.internal.fit;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stage that fits a model to its whole input, and gives a small table about the result. A reset does not fit again.
 *
 * @param schema the columns of the table
 * @param newFitter makes what fits
 * @param toTable makes the table, once the run is certain to stand
 */
public record FitStage<R>(Schema schema, Supplier<Fitter<R>> newFitter, Function<R, DataFrame> toTable)
        implements ScanStage {
    public FitStage {
        // This checks the names and types.
        Fitter<R> unused = newFitter.get();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return newFitter.get().reads();
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        return new Transform(input, schema) {
            private @Nullable Chunk table;
            private boolean given;

            @Override
            protected @Nullable Chunk produce() {
                if (table == null) {
                    DataFrame frame = toTable.apply(newFitter.get().fit(input, request.run()));
                    table = frame.rows(0, frame.numObs());
                }
                Chunk next = given ? null : table;
                given = true;
                return next;
            }

            @Override
            protected void forget() {
                given = false;
            }
        };
    }
}
