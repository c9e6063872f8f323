package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.sources.csv.Csv;
import io.dstream.stats.formula.Design;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AgainstRTest {
    static List<Map<String, Object>> glms() {
        return Reference.rows("glm");
    }

    static List<Map<String, Object>> coxModels() {
        return Reference.rows("cox");
    }

    static Map<Object, List<Map<String, Object>>> designColumns() {
        return Reference.rows("designs").stream().collect(Collectors.groupingBy(row -> row.get("formula")));
    }

    @ParameterizedTest
    @MethodSource("glms")
    void glm(Map<String, Object> r) {
        Glm model = Glm.of((String) r.get("formula"), Family.parse((String) r.get("family")));
        model = r.get("link") instanceof String link ? model.link(Link.parse(link)) : model;
        model = r.get("weights") instanceof String weights ? model.weights(weights) : model;
        model = r.get("offset") instanceof String offset ? model.offset(offset) : model;

        GlmFit fit = model.fit(Reference.data((String) r.get("data")));

        Reference.assertCoefficients(fit.coefficients(), r.get("model"));
        assertSummary(fit.summary(), r, "rows", "rows_left_out", "deviance", "null_deviance", "dispersion");
    }

    @ParameterizedTest
    @MethodSource("coxModels")
    void cox(Map<String, Object> r) {
        Cox model = Cox.of((String) r.get("formula"), (String) r.get("time"), "died");
        model = r.get("weights") instanceof String weights ? model.weights(weights) : model;
        model = r.get("offset") instanceof String offset ? model.offset(offset) : model;

        CoxFit fit = model.fit(Reference.data("trial"));

        Reference.assertCoefficients(fit.coefficients(), r.get("model"));
        assertSummary(fit.summary(), r, "rows", "rows_left_out", "events", "log_likelihood", "null_log_likelihood");
    }

    @EveryMode
    void kaplanMeier(Mode mode) {
        Pipeline curves = mode.from(Reference.file("trial"))
                .then(KaplanMeier.of("weeks", "died").by("arm"));

        assertSameRows(curves, Reference.file("curves"), EqualOptions.defaults().withRelativeTolerance(1e-10));
    }

    @ParameterizedTest
    @CsvSource({"penguins,true", "weather,false", "trial,false"})
    void pca(String data, boolean scaled) {
        Csv expected = Reference.file("pca-" + data);
        Pca analysis = Pca.of(expected.schema().names().stream().skip(4).toArray(String[]::new));

        DataFrame table = (scaled ? analysis.scaled() : analysis)
                .fit(Reference.data(data))
                .table();

        // A loading is part of a vector of length one, so even one near zero is rounded as 1 is.
        assertSameRows(
                table,
                expected,
                EqualOptions.defaults().withRelativeTolerance(5e-7).withTolerance(1e-14));
    }

    @Test
    void designMatrices() {
        DataFrame trial = Reference.data("trial").dropNA().memCopy();
        assertThat(designColumns()).hasSize(14).allSatisfy((formula, expected) -> {
            DataFrame design = Pipeline.from(trial)
                    .then(Design.fit((String) formula, trial))
                    .memCopy();

            assertThat(design.names().stream().<Object>map(Reference::withoutBrackets))
                    .containsExactlyElementsOf(
                            expected.stream().map(row -> row.get("term")).toList());
            for (int position = 0; position < expected.size(); position++) {
                double[] values = design.getColPos(position).asDoubles().toArray();
                double sum = IntStream.range(0, values.length)
                        .mapToDouble(row -> (row + 1) * values[row])
                        .sum();
                Reference.assertSixDigits(
                        design.names().get(position),
                        sum,
                        expected.get(position).get("weighted_sum"));
            }
        });
    }

    private static void assertSummary(DataFrame summary, Map<String, Object> expected, String... columns) {
        for (String column : columns) {
            Reference.assertSixDigits(column, summary.column(column).asDoubles().get(0), expected.get(column));
        }
    }
}
