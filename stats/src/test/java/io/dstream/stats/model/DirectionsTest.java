package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectionsTest {
    @ParameterizedTest
    @CsvSource({
        "sir,penguins,body_mass_g",
        "sir,penguins,species",
        "sir,penguins,year",
        "sir,weather,temp",
        "sir,trial,exact",
        "doc,penguins,sex",
        "doc,trial,died"
    })
    void directionsAgreeWithR(String method, String data, String response) {
        List<Map<String, Object>> expected = Reference.rows("directions").stream()
                .filter(row -> response.equals(row.get("response")))
                .toList();
        String[] columns = expected.stream()
                .map(row -> (String) row.get("column"))
                .distinct()
                .toArray(String[]::new);
        Pipeline rows = Reference.data(data);

        DirectionsFit fit = method.equals("sir")
                ? Sir.of(response, columns).fit(rows)
                : Doc.of(response, columns).fit(rows);

        assertThat(expected).hasSize(fit.directions().size() * columns.length);
        for (int index = 0; index < expected.size(); index++) {
            DirectionsFit.Direction ours = fit.directions().get(index / columns.length);
            Map<String, Object> theirs = expected.get(index);
            assertThat(ours.name()).isEqualTo(theirs.get("direction"));
            Reference.assertSixDigits(ours.name(), ours.loadings().get(index % columns.length), theirs.get("loading"));
            if (theirs.get("eigenvalue") != null) {
                Reference.assertSixDigits(ours.name(), ours.eigenvalue(), theirs.get("eigenvalue"));
            }
        }
    }

    @EveryMode
    void scoresAreStandardizedAndDigitsDoNotDependOnTheMode(Mode mode) {
        Pipeline rows = mode.from(Reference.file("trial")).dropNA();
        Sir sir = Sir.of("exact", "age", "marker");
        Doc doc = Doc.of("died", "age", "marker");

        assertRows(
                rows.then(sir.scores(1))
                        .then(doc.scores(2))
                        .aggregate("a = round(mean(sir1 * sir1), 9)", "b = round(mean(doc1 * doc1), 9)"),
                "a,b\n1.0,1.0\n");
        assertSameRows(rows.then(sir), sir.fit(Reference.data("trial").dropNA()).table());
        assertSameRows(rows.then(doc), doc.fit(Reference.data("trial").dropNA()).table());
    }

    @Test
    void aResponseThatIsMostlyItsGreatestValueIsStillSliced() {
        Csv rows = Csv.parse("y,x\n1,0\n2,0\n3,0\n9,1\n9,1\n9,1\n9,1\n9,1\n");

        Reference.assertSixDigits(
                "eigenvalue",
                Sir.of("y", "x").slices(2).fit(rows).directions().get(0).eigenvalue(),
                1);
    }

    @Test
    void dataThatGiveNoDirectionsAreRefused() {
        Csv rows = Csv.parse("y,k,a,b\n1,1,1,2\n2,1,2,4\n3,1,4,8\n3,1,7,14\n");

        assertThatThrownBy(() -> Sir.of("y", "a", "b").fit(rows)).hasMessageContaining("Collinear columns: \"b\"");
        assertThatThrownBy(() -> Sir.of("y", "k").fit(rows)).hasMessageContaining("Collinear columns: \"k\"");
        assertThatThrownBy(() -> Sir.of("k", "a").fit(rows)).hasMessageContaining("only one value");
        assertThatThrownBy(() -> Doc.of("y", "a").fit(rows)).hasMessageContaining("two groups");
    }
}
