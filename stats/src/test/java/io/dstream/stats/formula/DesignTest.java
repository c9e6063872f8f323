package io.dstream.stats.formula;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DesignTest {
    private static Pipeline design(Pipeline table, String formula) {
        return table.then(Design.of(formula));
    }

    @EveryMode
    void levelsAreSortedAndMissingValuesStayAsNulls(Mode mode) {
        assertRows(design(mode.csv("g,x\nb,-2\na,3\n,4\nc,\n"), "~ g * x"), """
                (Intercept),g[b],g[c],x,g[b]:x,g[c]:x
                1.0,1.0,0.0,-2.0,-2.0,0.0
                1.0,0.0,0.0,3.0,0.0,0.0
                1.0,,,4.0,,
                1.0,0.0,1.0,,,
                """);
    }

    @EveryMode
    void numbersAsLevelsAreSortedByValueAndMatchAcrossTypes(Mode mode) {
        Design design = Design.fit("~ relevel(k, ref = 9) - 1", mode.csv("k\n10\n9\n-1\n0\n"));

        assertRows(mode.csv("k\n10.0\n-0.0\n").then(design), """
                k[9],k[-1],k[0],k[10]
                0.0,0.0,0.0,1.0
                0.0,0.0,1.0,0.0
                """);
    }

    @EveryMode
    void newDataGetsTheSameColumnsAndAnUnseenLevelFails(Mode mode) {
        Design design = Design.fit("y ~ g", mode.csv("y,g\n1,a\n2,b\n3,c\n"));

        assertRows(mode.csv("g\nc\n").then(design), "(Intercept),g[b],g[c]\n1.0,0.0,1.0\n");
        assertThatThrownBy(mode.csv("g\nc\na\nb\nd\n").then(design)::memCopy)
                .hasMessageStartingWith("row 4, \"g\": \"d\" is a level that the fit never saw");
    }

    @EveryMode
    void lateTextMakesLevelsOfAColumnThatLookedLikeNumbers(Mode mode) {
        Pipeline table = mode.csv("k\n" + "1\n".repeat(20) + "x\ny\n");

        assertThat(Design.fit("~ k", table).names()).containsExactly("(Intercept)", "k[x]", "k[y]");
    }

    @Test
    void columnsThatMakeNoSenseAreRefused() {
        Mode mode = Mode.all().get(0);
        Pipeline table = mode.csv("x,g,day\n1.5,a,2026-01-01\n?,a,2026-01-02\n2.5,a,2026-01-03\n");
        Pipeline ids = Pipeline.from(DataFrame.builder()
                .add("id", IntStream.range(0, 5001).toArray())
                .build());

        assertThatThrownBy(() -> Design.fit("~ x", table)).hasMessageContainingAll("look like numbers", "nullText()");
        assertThat(Design.fit("~ factor(x)", table).size()).isEqualTo(3);
        assertThatThrownBy(() -> Design.fit("~ g", table)).hasMessageContaining("only the level \"a\"");
        assertThatThrownBy(() -> Design.fit("~ day", table)).hasMessageContainingAll("is a date", "factor(x)");
        assertThatThrownBy(() -> Design.fit("~ relevel(g, 'b')", table)).hasMessageContaining("No level \"b\"");
        assertThatThrownBy(() -> Design.fit("~ factor(id)", ids)).hasMessageContaining("more than 5000 levels");
    }

    @Test
    void aWideDesignComesInShortChunks() {
        Pipeline table = Pipeline.from(DataFrame.builder()
                .add("k", IntStream.range(0, 2000).map(row -> row % 500).toArray())
                .build());
        long rows = 0;

        try (Dstream chunks = Driver.scan(design(table, "~ factor(k)"))) {
            for (; chunks.next(); rows += chunks.chunk().size()) {
                assertThat(chunks.chunk().size() * chunks.numVar()).isLessThanOrEqualTo(1 << 18);
            }
        }
        assertThat(rows).isEqualTo(2000);
    }

    @EveryMode
    void keepsTheContract(Mode mode) {
        DataFrame table =
                Csv.parse("g,x\nb,2\nb,3\na,\nc,4\nc,5\na,1\nb,0\nb,9\n").memCopy();

        Contract.checkStep(mode, table, rows -> rows.segment("g").then(Design.of("~ g * x")));
    }
}
