package io.dstream.stats.model;

import static io.dstream.stats.model.Reference.assertSixDigits;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** See {@code survival.R} among the resources. */
class SurvivalAgainstRTest {
    private static final EqualOptions SIX_DIGITS = EqualOptions.defaults().withRelativeTolerance(5e-7);

    static List<Map<String, Object>> coxModels() {
        return Reference.rows("survival-cox");
    }

    static List<Map<String, Object>> logRankTests() {
        return Reference.rows("survival-logrank");
    }

    @ParameterizedTest
    @MethodSource("coxModels")
    void cox(Map<String, Object> r) {
        Cox model = Cox.of((String) r.get("formula"), (String) r.get("time"), (String) r.get("event"));
        model = r.get("start") instanceof String start ? model.start(start) : model;
        model = r.get("strata") instanceof String strata ? model.strata(strata) : model;
        model = r.get("weights") instanceof String weights ? model.weights(weights) : model;
        model = r.get("cluster") instanceof String cluster ? model.cluster(cluster) : model;
        model = r.get("robust").equals(true) ? model.robust() : model;
        Pipeline data = Reference.data((String) r.get("data"));

        CoxFit fit = model.fit(data);

        assertSameRows(
                Pipeline.from(fit.table())
                        .mutate("width = conf_high - conf_low")
                        .select("estimate", "std_error", "width"),
                expected("survival-coefficients", r),
                SIX_DIGITS);
        for (String column : List.of("rows", "events", "log_likelihood", "null_log_likelihood", "aic", "concordance")) {
            assertSixDigits(column, fit.summary().column(column).asDoubles().get(0), r.get(column));
        }
        DataFrame baseline = expected("survival-baselines", r);
        if (baseline.numObs() > 0) {
            assertSameRows(
                    data.then(model.baseline()).select("time", "cumulative_hazard"),
                    Pipeline.from(baseline).mutate("time = time * 1e0"),
                    SIX_DIGITS);
        }
    }

    private static DataFrame expected(String file, Map<String, Object> r) {
        return Pipeline.from(Reference.file(file))
                .filter("model = '" + r.get("model") + "'")
                .drop("model")
                .memCopy();
    }

    @ParameterizedTest
    @MethodSource("logRankTests")
    void logRank(Map<String, Object> r) {
        LogRank test = LogRank.of((String) r.get("time"), (String) r.get("event"), (String) r.get("by"));
        test = r.get("strata") instanceof String strata ? test.strata(strata) : test;

        DataFrame table = test.fit(Reference.data((String) r.get("data"))).table();

        for (String column : List.of("statistic", "df", "p_value", "first_rows", "first_observed", "first_expected")) {
            assertSixDigits(
                    column,
                    table.column(column.replace("first_", "")).asDoubles().get(0),
                    r.get(column));
        }
        assertThat(table.numObs()).isEqualTo((Long) r.get("df") + 1);
    }

    @EveryMode
    void incidence(Mode mode) {
        Pipeline curves = mode.from(Reference.file("trial"))
                .mutate("key = site", "cause = 1 + year % 3")
                .then(CumulativeIncidence.of("weeks", "died", "cause").by("key"));

        assertSameRows(curves, Reference.file("survival-incidence-trial"), SIX_DIGITS);
    }

    @Test
    void incidenceInOutsideData() {
        Pipeline curves = Reference.data("penguins")
                .mutate("key = species", "cause = year - 2007")
                .then(CumulativeIncidence.of("flipper_length_mm", "cause > 0", "cause")
                        .by("key"));

        assertSameRows(curves, Reference.file("survival-incidence-penguins"), SIX_DIGITS);
    }
}
