package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictorTest {
    private static final Path GOLDEN = Path.of("src/test/resources/model-version-1.json");

    @TempDir
    Path folder;

    private static String saved(Predictor model) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        model.save(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    @EveryMode
    void theGoldenFilePredictsByItsDefinition(Mode mode) {
        Pipeline rows = mode.csv("g,x,hours\na,4,1\nb,9,1\nb,,1\na,0,2\n");
        Predictor model = Predictor.load(GOLDEN);

        Pipeline predicted =
                rows.then(model).then(model.linear().named("linear")).select("prediction", "linear");

        DataFrame expected = DataFrame.builder()
                .add("prediction", Type.FLOAT64, Math.exp(1.5), Math.exp(0.75), null, 2 * Math.exp(0.5))
                .add("linear", Type.FLOAT64, 1.5, 0.75, null, 0.5 + Math.log(2))
                .build();
        assertSameRows(predicted, expected, EqualOptions.defaults().withRelativeTolerance(1e-14));
    }

    @Test
    void aFitIsSavedInTheFormOfTheGoldenFile() throws IOException {
        Csv table = Csv.parse("y,g,x,hours\n1,a,1,1\n3,a,4,2\n2,a,9,1\n2,b,1,2\n5,b,4,1\n1,b,9,3\n");
        Predictor fitted = Glm.of("y ~ g * sqrt(x)", Family.POISSON)
                .offset("log(hours)")
                .fit(table)
                .predictor();
        String estimates = "(?<=\"estimate\": ).*";

        assertThat(saved(fitted).replaceAll(estimates, ""))
                .isEqualTo(Files.readString(GOLDEN).replaceAll(estimates, ""));
        assertThat(saved(Predictor.load(GOLDEN))).isEqualTo(Files.readString(GOLDEN));
        try (InputStream in = Files.newInputStream(GOLDEN)) {
            assertThat(saved(Predictor.load(in, "resource"))).isEqualTo(Files.readString(GOLDEN));
        }
    }

    /** Under a canonical link with an intercept, the fitted means add up to the responses. */
    @ParameterizedTest
    @CsvSource({"gaussian,exact", "binomial,died", "poisson,visits", "gamma,exposure"})
    void savedPredictionsAddUpToTheResponses(String family, String response) throws IOException {
        Pipeline trial = Reference.data("trial").dropNA();
        GlmFit fit = Glm.of(response + " ~ arm * age + I(year > 2000)", Family.parse(family))
                .fit(trial);
        Predictor loaded = Predictor.load(Files.writeString(folder.resolve("model.json"), saved(fit.predictor())));

        Pipeline ratio = trial.then(loaded).aggregate("ratio = sum(prediction) / sum(" + response + ")");

        assertSameRows(trial.then(loaded), trial.then(fit.predictor()));
        assertThat(ratio.getCol("ratio").asDoubles().get(0)).isCloseTo(1, within(1e-10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "version": 1;     "version": 3;      Use a later release
            "link": "log";    "link": "cauchit";  at link: "cauchit" is not a link
            [ 0, 1 ];         [ 0, 2 ];          at terms[1].product[0][1]
            [ 1 ];            [ 1, 0 ];          at terms[2].product[0]
            [ "a", "b" ];     [ "a", "a" ];      each once
            "log(hours)";     "log(";            is not an expression
            0.25;             "NaN";             must be finite
            """)
    void aDamagedFileIsRefusedWithThePlace(String before, String after, String fragment) throws IOException {
        Path file = Files.writeString(
                folder.resolve("model.json"), Files.readString(GOLDEN).replace(before, after));

        assertThatThrownBy(() -> Predictor.load(file))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(fragment);
    }
}
