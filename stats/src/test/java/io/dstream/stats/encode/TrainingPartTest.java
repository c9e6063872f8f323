package io.dstream.stats.encode;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.stats.model.Cox;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Glm;
import io.dstream.stats.model.Pca;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.stream.IntStream;

/** After a split, steps learn from the training part alone. */
class TrainingPartTest {
    private static final String ROWS =
            "t,g,x,y\n1,a,1,0\n9,c,500,1\n2,b,2,1\n3,a,3,1\n8,a,900,1\n4,b,6,0\n,a,70,1\n5,a,3,0\n";

    @EveryMode
    void encodersGiveWhatFittingToThatPartWould(Mode mode) {
        Pipeline parts = mode.csv(ROWS).split("t", "6").rename("part", "set");
        Encoding encoding = Encoding.of("g", Encoder.targetMean(1))
                .and("x", Encoder.standardize())
                .target("y")
                .folds(2);
        Encoding.Fit alone = encoding.fit(mode.csv(ROWS).filter("t < 6"));

        Pipeline all = encoding.fit(parts).trainingRows();

        assertSameRows(
                all.filter("t < 6").select("g", "x"), alone.trainingRows().select("g", "x"));
        assertSameRows(
                all.filter("t >= 6 or t is null").select("g", "x"),
                mode.csv(ROWS)
                        .filter("t >= 6 or t is null")
                        .then(alone.encoders())
                        .select("g", "x"));
    }

    @EveryMode
    void centerAndPcaDoToo(Mode mode) {
        Pipeline parts = mode.csv(ROWS).split("t", "6");

        assertRows(parts.center("x").select("x").head(3), "x\n-2.0\n497.0\n-1.0\n");
        assertRows(
                parts.then(Pca.of("x").scores(1)).select("round(pc1, 6) as x").head(3), "x\n-2.0\n497.0\n-1.0\n");
        assertThatThrownBy(() -> parts.filter("t > 6").center("x").memCopy())
                .hasMessageContaining("no row has \"train\"");
    }

    @EveryMode
    void regressionsDoTooUnlessTheyNameThePart(Mode mode) {
        Pipeline rows = mode.csv(ROWS + "0,a,4,1\n").drop("g");
        Pipeline parts = rows.split("t", "6");
        Glm line = Glm.of("y ~ .", Family.GAUSSIAN);
        Cox hazards = Cox.of("~ .", "t", "y");
        Glm compared = Glm.of("y ~ x + part", Family.GAUSSIAN);

        for (Step fit : List.of(
                line,
                hazards,
                hazards.baseline(),
                Glm.of("x ~ 1", Family.GAUSSIAN).by("y"))) {
            assertSameRows(parts.then(fit), rows.filter("t < 6").then(fit));
        }
        assertSameRows(parts.then(compared), mode.from(parts.memCopy()).then(compared));
        assertThat(Glm.of("x ~ 1", Family.GAUSSIAN).by("part").fitEach(parts)).containsKey(List.of("test"));
    }

    @EveryMode
    void aRandomSplitIsExactAndRepeatable(Mode mode) {
        DataFrame numbers =
                DataFrame.builder().add("n", IntStream.range(0, 200).toArray()).build();
        Pipeline test = mode.from(numbers).splitAtRandom(0.25, 7).filter("part = 'test'");

        assertRows(test.aggregate("rows = count()", "spread = mean(n) between 75 and 125"), "rows,spread\n50,true\n");
        assertSameRows(test, Pipeline.from(numbers).splitAtRandom(0.25, 7).filter("part = 'test'"));
        assertThat(Pipeline.from(numbers).splitAtRandom(0.25, 8).getCol("part").toString())
                .isNotEqualTo(Pipeline.from(numbers)
                        .splitAtRandom(0.25, 7)
                        .getCol("part")
                        .toString());
        assertThatThrownBy(() -> mode.from(numbers).splitAtRandom(20, 0)).hasMessageContaining("between 0 and 1");
    }
}
