package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GlmInferenceTest {
    private static final List<Map<String, Object>> TERMS = Reference.rows("inference-terms");

    static List<Map<String, Object>> fits() {
        return Reference.rows("inference-fits");
    }

    /** See {@code inference.R} among the resources. */
    @ParameterizedTest
    @MethodSource("fits")
    void agreesWithR(Map<String, Object> r) {
        Glm model = Glm.of((String) r.get("formula"), Family.parse((String) r.get("family")))
                .ridge((Double) r.get("ridge"))
                .lasso((Double) r.get("lasso"))
                .confidence((Double) r.get("confidence"));
        model = r.get("link") instanceof String link ? model.link(Link.parse(link)) : model;
        model = r.get("weights") instanceof String weights ? model.weights(weights) : model;
        if (r.get("errors") instanceof String errors) {
            model = errors.equals("robust") ? model.robust() : model.cluster(errors);
        }

        GlmFit fit = model.fit(Reference.data((String) r.get("data")));

        List<Map<String, Object>> terms = TERMS.stream()
                .filter(row -> row.get("model").equals(r.get("model")))
                .toList();
        assertThat(fit.coefficients()).hasSameSizeAs(terms);
        for (int row = 0; row < terms.size(); row++) {
            for (String column : List.of("estimate", "std_error", "conf_low", "conf_high")) {
                assertCell(fit.table(), column, row, terms.get(row));
            }
        }
        for (String column : List.of("deviance", "null_deviance", "pearson_dispersion", "aic", "theta")) {
            assertCell(fit.summary(), column, 0, r);
        }
        if (r.get("r_squared") != null) {
            assertCell(fit.summary(), "r_squared", 0, r);
            assertCell(fit.summary(), "adj_r_squared", 0, r);
        }
    }

    private static void assertCell(DataFrame table, String column, int row, Map<String, Object> expected) {
        String what = column + " " + row + " of model " + expected.get("model");
        assertThat(table.column(column).isNull(row)).as(what).isEqualTo(expected.get(column) == null);
        if (expected.get(column) != null) {
            Reference.assertSixDigits(what, table.column(column).asDoubles().get(row), expected.get(column));
        }
    }

    @Test
    void sharesNeedTheirTrials() {
        Csv shares = Csv.parse("y,x\n0,1\n0.5,2\n0.4,3\n1,4\n");

        assertThatThrownBy(() -> Glm.of("y ~ x", Family.BINOMIAL).fit(shares))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("weights", "quasibinomial");
    }

    @EveryMode
    void anEmptyCellOfTheReferenceLevelsCostsOneTerm(Mode mode) {
        Pipeline table = mode.csv("y,a,b\n3,p,v\n5,p,v\n5,q,u\n7,q,u\n1,q,v\n");

        GlmFit fit = Glm.of("y ~ a * b", Family.GAUSSIAN).fit(table);

        assertThat(fit.coefficient("a[q]:b[v]").estimate()).isNaN();
        assertThat(fit.residualDf()).isEqualTo(2);
        assertThat(mode.notices()).singleElement().asString().contains("no estimate for a[q]:b[v]");
        assertRows(
                table.then(fit.predictor()).mutate("y = round(prediction, 9)").select("y"),
                "y\n4.0\n4.0\n6.0\n6.0\n1.0\n");
    }

    @EveryMode
    void aRowThatTheFitSaysNothingOfGetsNoPrediction(Mode mode) throws IOException {
        String rows = "y,a,b\n3,p,v\n5,p,v\n5,q,u\n7,q,u\n1,q,v\n2,r,u\n";
        assertRows(
                predictedAfterSaving("y ~ a * b", mode.csv(rows), mode.csv("a,b\np,u\np,v\nq,u\nr,v\nr,u\n")),
                "a,y\np,\np,4.0\nq,6.0\nr,\nr,2.0\n");

        // Each of p and r has one value of x, and so no slope.
        String years = "y,a,x\n3,p,2001\n5,p,2001\n5,q,2001\n7,q,2002\n9,q,2003\n1,r,2004\n";
        assertRows(
                predictedAfterSaving(
                        "y ~ a * x", mode.csv(years), mode.csv("a,x\np,2001\np,2002\nq,2010\nr,2004\nr,0\n")),
                "a,y\np,4.0\np,\nq,23.0\nr,1.0\nr,\n");
    }

    private static Pipeline predictedAfterSaving(String formula, Pipeline training, Pipeline others)
            throws IOException {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        Glm.of(formula, Family.GAUSSIAN).fit(training).predictor().save(saved);
        return others.then(Predictor.load(new ByteArrayInputStream(saved.toByteArray()), "model"))
                .mutate("y = round(prediction, 6)")
                .select("a", "y");
    }

    @Test
    void coxLeavesOutAnEmptyCellToo() {
        Pipeline all = Reference.data("trial").mutate("old = age > 60", "south = site = 'south'");
        Pipeline rows = all.filter("not (old and south)");

        CoxFit fit = Cox.of("old * south", "weeks", "died").fit(rows);

        CoxFit additive = Cox.of("old + south", "weeks", "died").fit(rows);
        assertThat(fit.coefficients())
                .hasSize(3)
                .startsWith(additive.coefficients().toArray(Coefficient[]::new));
        assertThat(fit.coefficients().get(2).estimate()).isNaN();
        assertThat(fit.aic()).isEqualTo(additive.aic());
        assertThat(all.then(fit.predictor())
                        .filter("prediction is null")
                        .memCopy()
                        .numObs())
                .isPositive()
                .isEqualTo(all.filter("old and south or old is null or south is null")
                        .memCopy()
                        .numObs());
    }

    @ParameterizedTest
    @EnumSource(names = {"LOGIT", "PROBIT", "CLOGLOG"})
    void eachLinkGivesBackTheSharesOfGroupsAndFindsSeparation(Link link) {
        Glm model = Glm.of("y ~ x", Family.BINOMIAL).link(link);
        String mixed = "y,x\n0,0\n0,0\n0,0\n1,0\n";

        Predictor fitted = model.fit(Csv.parse(mixed + "0,1\n1,1\n")).predictor();

        assertRows(
                Pipeline.from(Csv.parse("x\n0\n1\n"))
                        .then(fitted)
                        .mutate("x = round(prediction, 9)")
                        .select("x"),
                "x\n0.25\n0.5\n");
        for (String rows : List.of(mixed + "1,1\n1,1\n", mixed + "0,1\n0,1\n", "y,x\n0,1\n0,2\n1,3\n1,5\n")) {
            assertThatThrownBy(() -> model.fit(Csv.parse(rows))).hasMessageContainingAll("Separation", "ridge");
            assertThat(model.ridge(0.01).fit(Csv.parse(rows)).coefficient("x").estimate())
                    .isFinite();
        }
    }

    @EveryMode
    void countsThatAreNotOverdispersedGetThePoissonFit(Mode mode) {
        GlmFit fit = Glm.of("y ~ 1", Family.NEGATIVE_BINOMIAL).fit(mode.csv("y\n3\n4\n5\n4\n"));

        assertThat(fit.theta()).isInfinite();
        assertThat(fit.coefficients().get(0).stdError()).isCloseTo(0.25, within(1e-7));
        assertThat(mode.notices()).singleElement().asString().contains("not overdispersed");
    }

    /** A ridge shares the effect of twins between them, and a term that does not vary has none to estimate. */
    @Test
    void aPenaltyAllowsMoreTermsThanRows() {
        Pipeline table = Pipeline.from(Csv.parse("y,a,b,same\n0,-1,-2,7\n6,1,2,7\n"))
                .with(Settings.defaults().withNotices(notice -> {}));
        Glm model = Glm.of("y ~ .", Family.GAUSSIAN);

        GlmFit ridge = model.ridge(1).fit(table);
        GlmFit lasso = model.lasso(1).fit(table);

        assertThat(ridge.coefficient("a").estimate()).isCloseTo(1, within(1e-12));
        assertThat(ridge.coefficient("b").estimate()).isCloseTo(0.5, within(1e-12));
        assertThat(ridge.coefficient("same").estimate()).isNaN();
        assertThat(lasso.coefficient("a").estimate()
                        + 2 * lasso.coefficient("b").estimate())
                .isCloseTo(2, within(1e-12));
        assertThatThrownBy(() -> model.ridge(1).robust()).hasMessageContaining("no standard errors");
        assertThatThrownBy(() -> model.lasso(-1)).hasMessageContaining("not negative");
    }

    @Test
    void oneClusterIsTooFew() {
        Csv table = Csv.parse("y,x,k\n1,1,a\n3,2,a\n2,3,a\n,4,b\n");

        assertThatThrownBy(() -> Glm.of("y ~ .", Family.GAUSSIAN).cluster("k").fit(table))
                .hasMessageContaining("at least two clusters");
    }

    /** Integer keys that are far apart push one another out of the table, and text keys are numbered. */
    @Test
    void theSpellingOfClustersDoesNotMatter() {
        Pipeline trial = Reference.data("trial").mutate("far = year * 301", "text = 'in ' || cast(year as string)");
        Glm model = Glm.of("died ~ marker", Family.BINOMIAL);

        GlmFit plain = model.cluster("year").fit(trial);

        for (String key : List.of("far", "text")) {
            GlmFit other = model.cluster(key).fit(trial);
            assertThat(other.clusters()).isEqualTo(31);
            assertThat(other.coefficient("marker").stdError())
                    .isCloseTo(plain.coefficient("marker").stdError(), within(1e-14));
        }
    }

    @Test
    void digitsDoNotDependOnThreadsOrMemory() {
        Random random = new Random(8);
        int rows = 30_000;
        DataFrame table = DataFrame.builder()
                .add(
                        "y",
                        random.doubles(rows)
                                .map(share -> Math.floor(-3 * Math.log(share)))
                                .toArray())
                .add("x", random.doubles(rows).toArray())
                .add("g", random.ints(rows, 0, 20).toArray())
                .add("k", IntStream.range(0, rows).map(row -> row % 5000).toArray())
                .build();
        Glm counts = Glm.of("y ~ x + factor(g)", Family.NEGATIVE_BINOMIAL);

        for (Glm model : List.of(counts.cluster("k"), counts.robust(), counts.lasso(0.01))) {
            GlmFit parallel =
                    model.fit(Pipeline.from(table).with(Settings.defaults().withThreads(4)));
            GlmFit serial = model.fit(Pipeline.from(table.chunkSize(777))
                    .with(Settings.defaults().withThreads(1).withMemory(1 << 20)));

            assertThat(serial.coefficients()).isEqualTo(parallel.coefficients());
        }
    }
}
