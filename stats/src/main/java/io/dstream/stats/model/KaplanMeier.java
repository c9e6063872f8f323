package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.survival.KaplanMeierOperator;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.stats.internal.survival.SurvivalRows;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Kaplan-Meier survival curves, yet to be estimated. Immutable.
 *
 * <p>As a step, it gives a row for each distinct time of each curve, sorted: the keys, and then {@code time, at_risk,
 * events, censored, survival, std_error, lower, upper}. The error is Greenwood's, and the bounds are a 95% interval on
 * the logarithmic scale. It groups and sorts, spilling if need be, and holds a number for each curve.
 */
public final class KaplanMeier implements Step {
    private static final long serialVersionUID = 1;

    private final SurvivalOutcome outcome;
    private final String[] keys;

    /**
     * Estimated curves.
     *
     * @param table the rows that the step gives
     * @param rows how many of the input were used
     * @param rowsLeftOut how many lacked a time or an event
     */
    public record Fit(DataFrame table, long rows, long rowsLeftOut) {}

    private KaplanMeier(SurvivalOutcome outcome, String... keys) {
        this.outcome = outcome;
        this.keys = keys.clone();
    }

    /**
     * Returns the estimate of one curve.
     *
     * @param time a column or an expression that gives a number or a duration
     * @param event a column or an expression that is 1 or true for an event, and 0 or false for a censored time
     */
    public static KaplanMeier of(String time, String event) {
        return new KaplanMeier(new SurvivalOutcome(time, event));
    }

    /** Returns the estimate of a curve for each group of some columns. Null is a group. */
    public KaplanMeier by(String... columns) {
        return new KaplanMeier(outcome, columns);
    }

    /** Estimates the curves, and holds them in memory. */
    public Fit fit(Source table) {
        AtomicReference<CompleteCases> counts = new AtomicReference<>(new CompleteCases());
        Step counted = input -> plan(input, counts::set);
        DataFrame curves = Pipeline.from(table).then(counted).memCopy();
        return new Fit(curves, counts.get().kept(), counts.get().leftOut());
    }

    @Override
    public Stage plan(Schema input) {
        return plan(input, counts -> {});
    }

    private Stage plan(Schema input, Consumer<CompleteCases> atEnd) {
        int[] positions = ColumnNames.distinctPositions(input, List.of(keys));
        Schema schema = KaplanMeierOperator.schema(
                ColumnNames.fields(input, positions),
                outcome.times(input).field().type());
        return ScanStage.of(schema, wanted -> outcome.reads(input, positions), (rows, request) -> {
            Run run = request.run();
            run.expectResets();
            SurvivalRows observations = new SurvivalRows(rows, positions, outcome, run, atEnd);
            return new KaplanMeierOperator(observations.countAtEachTime(positions.length, false), schema, run);
        });
    }

    @Override
    public String describe() {
        return "survival " + outcome.describe() + (keys.length == 0 ? "" : ", by " + String.join(", ", keys));
    }
}
