package io.dstream.stats.model;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.design.DistinctKeys;
import io.dstream.stats.internal.fit.FitStage;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.ResultTable;
import io.dstream.stats.internal.survival.LogRankSums;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.stats.internal.survival.SurvivalRows;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * The log-rank test of whether groups have the same survival, yet to be made. Immutable.
 *
 * <p>As a step, it gives {@link Fit#table}. It groups and sorts, spilling if need be, and holds a matrix of groups by
 * groups.
 */
public final class LogRank implements Step {
    private static final long serialVersionUID = 1;

    private static final ResultTable<Group> COLUMNS = new ResultTable<Group>()
            .add("rows", Type.INT64, group -> group.sums.rows(group.number))
            .add("observed", Type.INT64, group -> group.sums.observed(group.number))
            .add("expected", Type.FLOAT64, group -> group.sums.expected(group.number))
            .add("statistic", Type.FLOAT64, group -> group.test.value())
            .add("df", Type.INT64, group -> group.test.freedom())
            .add("p_value", Type.FLOAT64, Group::pValue);

    private final SurvivalOutcome outcome;

    @SuppressWarnings("serial") // The JDK's lists are serializable.
    private final List<String> groups;

    @SuppressWarnings("serial") // The JDK's lists are serializable.
    private final List<String> strata;

    /**
     * The result of a test.
     *
     * @param table a row for each group, sorted: its keys, {@code rows, observed, expected}, and then the same {@code
     *     statistic, df, p_value} in every row
     * @param statistic the chi-squared statistic
     * @param df its degrees of freedom
     * @param pValue the chance of a greater one, if the groups do not differ
     */
    public record Fit(DataFrame table, double statistic, int df, double pValue) {}

    private LogRank(SurvivalOutcome outcome, List<String> groups, List<String> strata) {
        this.outcome = outcome;
        this.groups = groups;
        this.strata = strata;
    }

    /**
     * Returns a test.
     *
     * @param time a column or an expression that gives a number or a duration
     * @param event a column or an expression that is 1 or true for an event, and 0 or false for a censored time
     * @param groups the columns whose groups are compared. Null is a group.
     */
    public static LogRank of(String time, String event, String... groups) {
        return new LogRank(
                new SurvivalOutcome(time, event), ColumnNames.atLeastOne("logrank", List.of(groups)), List.of());
    }

    /** Returns this test with rows compared only within the groups of some other columns. Null is a stratum. */
    public LogRank strata(String... columns) {
        return new LogRank(outcome, groups, List.of(columns));
    }

    /** Makes the test, or throws a {@link FitException} if no two groups are at risk at any event. */
    public Fit fit(Source table) {
        return Fitter.fit(table, Planned::new);
    }

    @Override
    public Stage plan(Schema input) {
        return new FitStage<>(new Planned(input).schema(), () -> new Planned(input), Fit::table);
    }

    @Override
    public String describe() {
        return "logrank " + outcome.describe() + ", by " + String.join(", ", groups)
                + (strata.isEmpty() ? "" : ", strata " + String.join(", ", strata));
    }

    private record Group(LogRankSums sums, int number, LogRankSums.ChiSquared test, double pValue) {}

    private final class Planned implements Fitter<Fit> {
        private final Schema input;
        private final int[] groupPositions;
        private final int[] strataPositions;

        Planned(Schema input) {
            this.input = input;
            this.groupPositions = ColumnNames.distinctPositions(input, groups);
            this.strataPositions = ColumnNames.distinctPositions(input, strata);
        }

        Schema schema() {
            List<Field> fields = new ArrayList<>(ColumnNames.fields(input, groupPositions));
            fields.addAll(COLUMNS.schema().fields());
            return Schema.of(fields);
        }

        @Override
        public BitSet reads() {
            return outcome.reads(input, keys());
        }

        private int[] keys() {
            return IntStream.concat(Arrays.stream(strataPositions), Arrays.stream(groupPositions))
                    .toArray();
        }

        @Override
        public Fit fit(Dstream rows, Run run) {
            Dstream leftOpen = new Transform(rows, rows.schema()) {
                @Override
                protected void release() {
                    // The caller closes the input, and may yet reset it.
                }
            };
            SurvivalRows observations = new SurvivalRows(leftOpen, keys(), outcome, run, counts -> {});
            try (Dstream counts = observations.countAtEachTime(strataPositions.length, true)) {
                int first = strataPositions.length + 1;
                DistinctKeys numbers = new DistinctKeys(
                        "groups",
                        counts.schema(),
                        IntStream.range(first, first + groupPositions.length).toArray(),
                        run);
                return result(numbers, LogRankSums.of(counts, strataPositions.length, numbers, run));
            }
        }

        private Fit result(DistinctKeys numbers, LogRankSums sums) {
            LogRankSums.ChiSquared test = sums.test();
            if (test.freedom() == 0) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS,
                        "There is nothing to compare: no event happens while two groups of " + Messages.list(groups)
                                + " are at risk" + (strata.isEmpty() ? "." : " in one stratum."));
            }
            double pValue = RegularizedGamma.Q.value(test.freedom() / 2.0, test.value() / 2);
            int[] order = numbers.sorted();
            Chunk keys = new ChunkBuffer(numbers.values().schema()).gather(numbers.values(), order, order.length);
            DataFrame counts = COLUMNS.table(Arrays.stream(order)
                    .mapToObj(group -> new Group(sums, group, test, pValue))
                    .toList());
            FrameBuilder table = DataFrame.builder();
            for (int key = 0; key < groupPositions.length; key++) {
                table.add(input.field(groupPositions[key]).name(), keys.column(key));
            }
            counts.names().forEach(name -> table.add(name, counts.column(name)));
            return new Fit(table.build(), test.value(), test.freedom(), pValue);
        }
    }
}
