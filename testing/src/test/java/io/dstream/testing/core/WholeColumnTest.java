package io.dstream.testing.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import org.junit.jupiter.api.Test;

class WholeColumnTest {
    @EveryMode
    void aColumnOfAnyTypeComesWhole(Mode mode) {
        Pipeline rows = mode.from(Typed.everyType("LM-HH-MLL")).segment("bool");

        for (Typed typed : Typed.all()) {
            assertThat(Typed.objects(rows.getCol(typed.type().toString()))).isEqualTo(typed.values("LM-HH-MLL"));
        }
        assertThat(rows.getColPos(0).asLongs().toArray()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8);
        assertThat(rows.filter("n < 0").getCol("date")).hasToString("date[]");
    }

    @EveryMode
    void itHasTheTypeOfTheWholeFile(Mode mode) {
        assertThat(mode.csv("x\n" + "1\n".repeat(40) + "2.5\n")
                        .getCol("X")
                        .asDoubles()
                        .toArray())
                .hasSize(41)
                .endsWith(1, 2.5);
    }

    @Test
    void noOtherColumnIsRead() {
        Csv csv = Csv.parse("bad,good\nx,1\ny,2\n").type("bad", Type.INT64);

        assertThat(csv.getColPos(1).asLongs().toArray()).containsExactly(1, 2);
        assertThatThrownBy(() -> csv.getCol("bad")).hasMessageContaining("line 2");
        assertThatThrownBy(() -> csv.getColPos(2))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("bad, good");
    }

    @Test
    void aColumnBeyondTheBudgetIsRefused() {
        Pipeline rows =
                Pipeline.from(DataFrame.builder().add("n", new long[300_000]).build());

        assertThatThrownBy(
                        () -> rows.with(Settings.defaults().withMemory(2 << 20)).getCol("n"))
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("\"n\"", "memory budget");
    }
}
