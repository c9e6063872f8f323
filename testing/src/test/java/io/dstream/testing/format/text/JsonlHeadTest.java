package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class JsonlHeadTest {
    private static final String START = "{\"a\":1,\"r\":{\"x\":1}}\n".repeat(10_000);
    private static final String LATE = START + "{\"a\":2.5,\"r\":{\"y\":7},\"b\":\"x\"}\n";

    private static Pipeline late() {
        return Pipeline.from(Jsonl.parse(LATE));
    }

    @EveryMode
    void headSeesNothingBeyondTheStart(Mode mode) {
        Pipeline table = Pipeline.from(Jsonl.parse(LATE + "broken\n")).with(mode.settings());

        assertThat(table.head(1).memCopy().schema()).hasToString("[a: int64, r: record<x: int64>]");
        assertThatThrownBy(table::memCopy).isInstanceOf(DataException.class).hasMessageContaining("line 10002");
    }

    @Test
    void longHeadHasTheTypesOfAllItsRows() {
        Pipeline table = Pipeline.from(Jsonl.parse(LATE + "broken\n")).head(10_001);

        assertRows(table.aggregate("a = sum(a)"), "a\n10002.5\n");
        assertThat(table.memCopy().names()).containsExactly("a", "r", "b");
    }

    @Test
    void lateKeysCanBeNamed() {
        assertRows(late().select("a", "b").head(1), "a,b\n1.0,\n");
        assertRows(late().aggregate("y = sum(r.y)"), "y\n7\n");
        assertThat(Pipeline.from(Jsonl.parse(LATE).type("b", Type.STRING))
                        .head(1)
                        .memCopy()
                        .names())
                .containsExactly("a", "r", "b");
        assertThatThrownBy(() -> late().select("c").memCopy())
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("a, r, b");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void sourceThatRemembersNothingStillEnds() {
        int columns = Driver.run(Settings.defaults(), run -> {
            Jsonl fresh = Jsonl.parse(LATE);
            try (Dstream scan = fresh.scan(Request.all(fresh, run))) {
                return scan.numVar();
            }
        });

        assertThat(columns).isEqualTo(3);
    }

    @Test
    void everythingElseSeesTheWholeFile() {
        assertThat(Jsonl.parse(LATE).schema().names()).containsExactly("a", "r", "b");
        assertThat(late().schema().names()).containsExactly("a", "r", "b");
        assertThat(Jsonl.parse(LATE).getCol("b").size()).isEqualTo(10_001);
        assertRows(late().dropNA().select("a"), "a\n2.5\n");
        assertRows(
                Pipeline.from(Jsonl.parse("{\"a\":0}")).stack(Jsonl.parse(LATE)).aggregate("a = sum(a)"),
                "a\n10002.5\n");
    }
}
