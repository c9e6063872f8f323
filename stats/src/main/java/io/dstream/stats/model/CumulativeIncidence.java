package io.dstream.stats.model;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.stats.internal.survival.IncidenceOperator;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.stats.internal.survival.SurvivalRows;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The chance of an event of each cause by each time, where causes compete, yet to be estimated. Immutable.
 *
 * <p>As a step, it gives the Aalen-Johansen estimate at each time at which a cause has events, sorted: the keys, the cause,
 * and then {@code time, at_risk, events, incidence, std_error, lower, upper}. The bounds are a 95% interval on the
 * logarithmic scale. It groups and sorts, spilling if need be, and holds the causes and a number for each group.
 */
public final class CumulativeIncidence implements Step {
    private static final long serialVersionUID = 1;

    private final SurvivalOutcome outcome;
    private final String cause;

    @SuppressWarnings("serial") // The JDK's lists are serializable.
    private final List<String> keys;

    private CumulativeIncidence(SurvivalOutcome outcome, String cause, List<String> keys) {
        this.outcome = outcome;
        this.cause = cause;
        this.keys = keys;
    }

    /**
     * Returns the estimate of a curve for each cause.
     *
     * @param time a column or an expression that gives a number or a duration
     * @param event a column or an expression that is 1 or true for an event of any cause, and 0 or false for a censored time
     * @param cause the column that tells the kinds of event apart. Null is a cause, and that of a censored row is ignored.
     */
    public static CumulativeIncidence of(String time, String event, String cause) {
        return new CumulativeIncidence(new SurvivalOutcome(time, event), cause, List.of());
    }

    /** Returns the estimate of such curves for each group of some columns. Null is a group. */
    public CumulativeIncidence by(String... columns) {
        return new CumulativeIncidence(outcome, cause, List.of(columns));
    }

    @Override
    public Stage plan(Schema input) {
        int[] groups = ColumnNames.distinctPositions(input, keys);
        int[] groupsAndCause = IntStream.concat(Arrays.stream(groups), IntStream.of(input.position(cause)))
                .toArray();
        Schema schema = IncidenceOperator.schema(
                ColumnNames.fields(input, groupsAndCause),
                outcome.times(input).field().type());
        return ScanStage.of(schema, wanted -> outcome.reads(input, groupsAndCause), (rows, request) -> {
            Run run = request.run();
            run.expectResets();
            Dstream counts = new SurvivalRows(rows, groupsAndCause, outcome, run, complete -> {})
                    .countAtEachTime(groups.length, false);
            return OpenScanSource.sorted(new IncidenceOperator(counts, schema, run), groupsAndCause.length, run);
        });
    }

    @Override
    public String describe() {
        return "incidence " + outcome.describe() + ", cause " + cause
                + (keys.isEmpty() ? "" : ", by " + String.join(", ", keys));
    }
}
