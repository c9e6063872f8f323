package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SurvivalModelsTest {
    private static final EqualOptions CLOSE = EqualOptions.defaults().withRelativeTolerance(1e-8);
    private static final Pipeline TRIAL = Reference.data("trial");
    private static final Cox MODEL = Cox.of("age + marker", "weeks", "died");

    @EveryMode
    void keepTheContract(Mode mode) {
        DataFrame few = TRIAL.head(20)
                .select("site", "arm", "age", "marker", "weeks", "died")
                .memCopy();
        List<Step> steps = List.of(
                MODEL.strata("site").start("weeks - 30").cluster("arm").baseline(),
                MODEL.baseline(),
                LogRank.of("weeks", "died", "arm").strata("site"),
                CumulativeIncidence.of("weeks", "died", "arm").by("site"));

        steps.forEach(step ->
                Contract.checkStep(mode, few, rows -> rows.segment("site").then(step)));
    }

    /** Each period shifts the age of all by so much that one period's risks are far below the rounding of another's. */
    @Test
    void cuttingRowsIntoPeriodsChangesNothing() {
        Pipeline subjects =
                Pipeline.from(TRIAL.window("id = row_number()").memCopy()).with(TRIAL.settings());
        Pipeline early = subjects.mutate(
                "start = 0", "died = case when weeks <= 9 then died else 0 end", "weeks = least(weeks, 9)");
        Pipeline late = subjects.filter("weeks > 9").mutate("start = 9", "age = age + 3000");

        assertSameRows(
                early.stack(late).then(MODEL.start("start").summary()).drop("rows", "rows_left_out"),
                subjects.then(MODEL.summary()).drop("rows", "rows_left_out"),
                CLOSE);
        assertSameRows(
                early.stack(late.mutate("age = age - 3000"))
                        .then(MODEL.start("start").cluster("id")),
                subjects.then(MODEL.robust()),
                CLOSE);
    }

    /** This row is at risk only between two times of events, so it counts for nothing. */
    @Test
    void aHugeRiskLeavesNoTrace() {
        Pipeline rows = TRIAL.mutate("start = 0e0", "weeks = weeks * 1e0");
        Pipeline visitor = rows.head(1).mutate("start = 5.2e0", "weeks = 5.8e0", "died = 0", "age = 5000");

        assertSameRows(rows.stack(visitor).then(MODEL.start("start")), TRIAL.then(MODEL), CLOSE);
    }

    @Test
    void strataMayBeAnyIntegersOrNull() {
        Pipeline rows = TRIAL.mutate(
                "id = case when arm = 'high' then 9007199254740993 when arm = 'low' then 9007199254740992 end",
                "small = case when arm = 'high' then 7 when arm = 'low' then -7 end");

        for (String key : List.of("id", "small")) {
            assertSameRows(
                    rows.then(MODEL.strata(key).baseline()),
                    rows.then(MODEL.strata(key, "arm").baseline()).drop("arm"),
                    CLOSE);
        }
    }

    @Test
    void concordanceOfManyBatchesCountsEveryPair() {
        Random random = new Random(3);
        int size = 40_000;
        int[] x = random.ints(size, 0, 30).toArray();
        int[] time = IntStream.of(x)
                .map(value -> random.nextInt(4) == 0 ? 5 - value / 10 : 4)
                .toArray();
        int[] event = random.ints(size, 0, 10).map(draw -> Math.min(draw, 1)).toArray();
        int[] start = random.ints(size, 0, 3).toArray();
        long[][] atRisk = new long[6][30];
        for (int row = 0; row < size; row++) {
            start[row] += random.nextInt(20) == 0 && time[row] > 3 ? 1 : 0;
            for (int at = start[row] + 1; at <= time[row] - event[row]; at++) {
                atRisk[at][x[row]]++;
            }
        }
        double pairs = 0;
        double concordant = 0;
        for (int row = 0; row < size; row++) {
            for (int other = 0; event[row] == 1 && other < 30; other++) {
                pairs += (double) atRisk[time[row]][other];
                concordant += (double) atRisk[time[row]][other] * (1 + Integer.signum(x[row] - other)) / 2;
            }
        }
        Pipeline rows = Pipeline.from(DataFrame.builder()
                .add("x", x)
                .add("time", time)
                .add("event", event)
                .add("start", start)
                .build());

        CoxFit fit = Cox.of("x", "time", "event")
                .start("start")
                .strata("copy")
                .fit(rows.mutate("copy = 1").stack(rows.mutate("copy = 2")));

        assertThat(fit.concordance()).isCloseTo(concordant / pairs, within(1e-12));
    }

    /** Each copy is a stratum, and the copies of a row are a cluster, so they add no information. */
    @Test
    void copiesInManyBlocksGiveTheSameErrorsAndBaseline() {
        DataFrame once = TRIAL.window("id = row_number()").memCopy();
        Pipeline copies = Pipeline.from(DataFrame.builder()
                        .add("copy", IntStream.range(0, 130).toArray())
                        .build())
                .mutate("all = 1")
                .join(Pipeline.from(once).mutate("all = 1"), "all")
                .with(TRIAL.settings().withMemory(8 << 20));
        Cox model =
                Cox.of("age + marker", "exact", "died").start("exact - trials").withoutConcordance();

        assertSameRows(copies.then(model.strata("copy").cluster("id")), TRIAL.then(model.robust()), CLOSE);
        for (int copy : new int[] {0, 129}) {
            assertSameRows(
                    copies.then(model.strata("copy").baseline())
                            .filter("copy = " + copy)
                            .drop("copy"),
                    TRIAL.then(model.baseline()),
                    CLOSE);
        }
    }

    @Test
    void aDotLeavesOutTheStartTheStrataAndTheClusters() {
        Pipeline rows = TRIAL.mutate("start = 0").select("weeks", "died", "start", "site", "year", "age");

        CoxFit fit = Cox.of(".", "weeks", "died")
                .start("start")
                .strata("site")
                .cluster("year")
                .fit(rows);

        assertThat(fit.coefficients()).extracting(Coefficient::term).containsExactly("age");
    }

    @EveryMode
    void groupsThatNeverMeetAddNoDegreeOfFreedom(Mode mode) {
        Pipeline table = mode.csv("t,g,s\n1,a,1\n2,b,1\n1,c,2\n2,,2\n");

        assertRows(table.then(LogRank.of("t", "t > 0", "g").strata("s")).drop("p_value"), """
                g,rows,observed,expected,statistic,df
                a,1,1,0.5,2.0,2
                b,1,1,1.5,2.0,2
                c,1,1,0.5,2.0,2
                ,1,1,1.5,2.0,2
                """);
    }

    @Test
    void whatHasNoAnswerIsRefused() {
        assertThatThrownBy(() -> MODEL.start("trials").fit(TRIAL))
                .hasMessageContainingAll("ow 1", "start before its time");
        assertThatThrownBy(() -> MODEL.strata("age").fit(TRIAL)).hasMessageContaining("\"age\" does not vary");
        assertThatThrownBy(() -> MODEL.cluster("died").fit(TRIAL.filter("died = 1")))
                .hasMessageContaining("two clusters");
        assertThatThrownBy(() -> MODEL.by("site").baseline()).hasMessageContaining("for one fit");
        assertThatThrownBy(() ->
                        TRIAL.mutate("age = age + 1e6").then(MODEL.baseline()).memCopy())
                .hasMessageContaining("beyond the range");
        assertThatThrownBy(
                        () -> LogRank.of("weeks", "died", "arm").strata("arm").fit(TRIAL))
                .hasMessageContaining("nothing to compare");
        assertThatThrownBy(() ->
                        Cox.of("exact", "weeks", "died").start("weeks - 20").fit(TRIAL.mutate("exact = weeks")))
                .hasMessageContaining("Separation");
    }
}
