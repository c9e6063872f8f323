package io.dstream.stats.internal.reduce;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.Copies;
import io.dstream.stats.internal.fit.FitStage;
import io.dstream.stats.internal.fit.FittedRows;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.model.FitListener;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;

/** Fits an analysis to its input or, after a split, to the training part. It gives the table of directions. */
public record AnalysisStep<R>(Analysis<R> analysis, List<FitListener<R>> listeners) implements InputAwareStep {
    /** Returns its listeners and one more. */
    public List<FitListener<R>> with(FitListener<R> listener) {
        return Copies.plus(listeners, listener);
    }

    public R fit(Source table) {
        return Fitter.fit(table, input -> fitter(new EarlierSteps(table, input)));
    }

    Fitter<R> fitter(EarlierSteps earlier) {
        Fitter<R> fitter = analysis.fitter(earlier);
        FittedRows training = FittedRows.after(earlier);
        return new Fitter<>() {
            @Override
            public BitSet reads() {
                return training.with(fitter.reads());
            }

            @Override
            public R fit(Dstream input, Run run) {
                return fitter.fit(training.of(input), run);
            }
        };
    }

    R announce(R fit) {
        listeners.forEach(listener -> listener.fitted(fit));
        return fit;
    }

    @Override
    public Stage plan(Schema input) {
        return plan(new EarlierSteps(null, input));
    }

    @Override
    public Step following(Pipeline rows) {
        return input -> plan(new EarlierSteps(rows, input));
    }

    private Stage plan(EarlierSteps earlier) {
        return new FitStage<>(
                analysis.tableSchema(earlier.schema()), () -> fitter(earlier), fit -> analysis.table(announce(fit)));
    }

    @Override
    public String describe() {
        return analysis.describe();
    }
}
