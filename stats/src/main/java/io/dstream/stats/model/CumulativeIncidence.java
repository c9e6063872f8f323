package io.dstream.stats.model;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.stats.internal.survival.IncidenceOperator;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.stats.internal.survival.SurvivalRows;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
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
        return new Planned(input);
    }

    @Override
    public String describe() {
        return "incidence " + outcome.describe() + ", cause " + cause
                + (keys.isEmpty() ? "" : ", by " + String.join(", ", keys));
    }

    private final class Planned implements ScanStage {
        private final Schema input;
        private final int[] keysAndCause;
        private final Schema schema;

        Planned(Schema input) {
            this.input = input;
            this.keysAndCause = IntStream.concat(
                            Arrays.stream(SurvivalRows.positions(input, keys)), IntStream.of(input.position(cause)))
                    .toArray();
            this.schema = IncidenceOperator.schema(
                    SurvivalRows.fields(input, keysAndCause),
                    outcome.times(input).field().type());
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public BitSet needs(BitSet wanted) {
            return ColumnNames.union(outcome.rows(input).reads(), keysAndCause);
        }

        @Override
        public Dstream open(Dstream rows, Request request) {
            Run run = request.run();
            run.expectResets();
            SurvivalRows observations = new SurvivalRows(rows, keysAndCause, outcome, run, counts -> {});
            Dstream counts = OpenScanSource.through(observations, this::countAtEachTime, run);
            return OpenScanSource.sorted(new IncidenceOperator(counts, schema, run), keysAndCause.length, run);
        }

        private Pipeline countAtEachTime(Pipeline observations) {
            int groups = keysAndCause.length - 1;
            List<String> order = new ArrayList<>(List.of(SurvivalRows.names(groups + 2)));
            Collections.swap(order, groups, groups + 1);
            Pipeline counts = SurvivalRows.count(observations, order).sort(order.toArray(String[]::new));
            return groups == 0 ? counts : counts.segment(SurvivalRows.names(groups));
        }
    }
}
