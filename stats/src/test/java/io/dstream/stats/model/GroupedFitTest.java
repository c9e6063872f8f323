package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupedFitTest {
    private static final String TABLE = """
            g,y,x
            b,1,0
            ,5,0
            b,3,0
            lone,1,1
            ,7,0
            b,7,1
            ,4,1
            b,,1
            """;
    private static final Glm LINE = Glm.of("y ~ .", Family.GAUSSIAN).by("g");

    @EveryMode
    void groupsComeAsFirstSeenAndOneWithNoFitGetsNulls(Mode mode) {
        Pipeline fits = mode.csv(TABLE).then(LINE).mutate("estimate = round(estimate, 9)");

        assertRows(fits.select("g", "term", "estimate"), """
                g,term,estimate
                b,(Intercept),2.0
                b,x,5.0
                ,(Intercept),6.0
                ,x,-2.0
                lone,,
                """);
        assertThat(mode.notices())
                .anySatisfy(notice -> assertThat(notice).contains("lone", "Too few rows"))
                .anySatisfy(notice -> assertThat(notice).contains("\"b\"", "leaves out 1 row"));
    }

    @EveryMode
    void aBadValueIsNamedWithItsRowInTheInput(Mode mode) {
        Glm model = Glm.of("y ~ log(abs(y - 4))", Family.GAUSSIAN).by("g");

        assertThatThrownBy(() -> mode.csv(TABLE).then(model).memCopy()).hasMessageStartingWith("row 7,");
    }

    @EveryMode
    void groupsShareTheFormulaAndTheLearntStepsButNotTheirLevels(Mode mode) {
        Pipeline rows = mode.csv("""
                g,y,x,kind
                a,1,0,p
                b,0,0,r
                a,3,1,p
                b,5,1,r
                a,11,0,q
                b,100,0,q
                a,13,1,q
                b,105,1,q
                """);
        Map<List<?>, GlmFit> fits = LINE.fitEach(rows.center("x"));
        Pipeline fresh = mode.csv("x,kind\n2,q\n");

        assertThat(fits.get(List.of("a")).coefficients()).last().returns("kind[q]", Coefficient::term);
        assertThat(fits.get(List.of("b")).coefficients()).last().returns("kind[r]", Coefficient::term);
        assertRows(fresh.then(fits.get(List.of("a")).predictor()).select("round(prediction, 6) as y"), "y\n15.0\n");
        assertRows(fresh.then(fits.get(List.of("b")).predictor()).select("round(prediction, 6) as y"), "y\n110.0\n");
    }

    @EveryMode
    void keepsTheContract(Mode mode) {
        Contract.checkStep(
                mode, mode.csv(TABLE).memCopy(), rows -> rows.segment("x").then(LINE));
    }

    @Test
    void aGroupGetsTheDigitsOfItsRowsAloneEvenIfThoseSpill() {
        Random random = new Random(8);
        int rows = 70_000;
        DataFrame table = DataFrame.builder()
                .add("g", random.ints(rows, 0, 8).map(key -> Math.min(key, 2)).toArray())
                .add("x", random.doubles(rows).toArray())
                .add("y", random.ints(rows, 0, 2).toArray())
                .build();
        Glm model = Glm.of("y ~ x", Family.BINOMIAL);

        var fits = model.by("g")
                .fitEach(Pipeline.from(table).with(Settings.defaults().withMemory(1 << 20)));

        assertThat(fits)
                .hasSize(3)
                .allSatisfy((key, fit) -> assertThat(fit.coefficients())
                        .isEqualTo(model.fit(Pipeline.from(table).filter("g = " + key.get(0)))
                                .coefficients()));
        assertThatThrownBy(() -> model.by("g").fit(table)).hasMessageContaining("fitEach");
    }

    @Test
    void smallGroupsThatAreSolvedAtOnceKeepTheirDigitsAndTheOrderOfTheirNotices() {
        Random random = new Random(9);
        int rows = 1500;
        DataFrame table = DataFrame.builder()
                .add("g", random.ints(rows, 0, 150).toArray())
                .add("x", random.doubles(rows).toArray())
                .add("y", random.ints(rows, 0, 4).map(draw -> draw / 3).toArray())
                .build();
        Glm model = Glm.of("y ~ x", Family.BINOMIAL);
        List<String> alone = new ArrayList<>();
        List<String> together = new ArrayList<>();

        var expected = model.by("g")
                .fitEach(Pipeline.from(table)
                        .with(Settings.defaults().withThreads(1).withNotices(alone::add)));
        var fits = model.by("g")
                .fitEach(Pipeline.from(table)
                        .with(Settings.defaults().withThreads(16).withNotices(together::add)));

        assertThat(together).isNotEmpty().isEqualTo(alone);
        assertThat(fits.keySet()).hasSizeGreaterThan(100).containsExactlyElementsOf(expected.keySet());
        assertThat(fits)
                .allSatisfy((key, fit) -> assertThat(fit.coefficients())
                        .isEqualTo(expected.get(key).coefficients()));
    }

    @Test
    void spillingChangesNoDigitEvenOfRowsLongerThanItsBuffers() {
        Random random = new Random(10);
        int rows = 4000;
        DataFrame table = DataFrame.builder()
                .add("g", random.ints(rows, 0, 100).toArray())
                .add(
                        "text",
                        random.ints(rows, 0, 200)
                                .mapToObj(draw -> "a".repeat(draw == 0 ? 20_000 : draw))
                                .toArray(String[]::new))
                .add("y", random.doubles(rows).toArray())
                .build();
        Glm model = Glm.of("y ~ length(text)", Family.GAUSSIAN);

        var inMemory = model.by("g").fitEach(table);
        var spilled = model.by("g")
                .fitEach(Pipeline.from(table).with(Settings.defaults().withMemory(1 << 20)));

        assertThat(spilled.keySet()).hasSize(100).containsExactlyElementsOf(inMemory.keySet());
        assertThat(spilled)
                .allSatisfy((key, fit) -> assertThat(fit.coefficients())
                        .isEqualTo(inMemory.get(key).coefficients())
                        .isEqualTo(model.fit(Pipeline.from(table).filter("g = " + key.get(0)))
                                .coefficients()));
    }

    @EveryMode
    void nothingOfOneGroupStaysForTheNext(Mode mode) {
        Pipeline trial = mode.from(
                Reference.data("trial").mutate("band = round(age / 7)").memCopy());
        Glm model = Glm.of("died ~ arm + log(age)", Family.POISSON)
                .weights("age / 50")
                .offset("log(weeks)")
                .cluster("band");

        assertThat(model.by("site").fitEach(trial))
                .hasSizeGreaterThan(1)
                .allSatisfy((key, fit) -> assertThat(fit.coefficients())
                        .isEqualTo(model.fit(trial.filter("site = '" + key.get(0) + "'"))
                                .coefficients()));
    }

    @Test
    void coxTakesGroupsToo() {
        Pipeline trial = Reference.data("trial");
        Cox model = Cox.of("arm + age", "weeks", "died");

        assertThat(model.by("site").fitEach(trial).get(List.of("south")).coefficients())
                .isEqualTo(model.fit(trial.filter("site = 'south'")).coefficients());
    }

    @Test
    void manyGroupsGiveFewNotices() {
        List<String> notices = new ArrayList<>();
        int[] keys = IntStream.range(0, 100).toArray();
        Pipeline table =
                Pipeline.from(DataFrame.builder().add("g", keys).add("y", keys).build());

        DataFrame fits = table.with(Settings.defaults().withNotices(notices::add))
                .then(LINE)
                .memCopy();

        assertThat(fits.numObs()).isEqualTo(100);
        assertThat(notices).hasSize(11).last().asString().startsWith("More groups have no fit");
    }
}
