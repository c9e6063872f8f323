package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Monitor;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JsonlGuessTest {
    private static final int SAMPLED = 10_000;

    /** Single quotes stand for double ones. */
    private static final List<String> VALUES = List.of(
            "null",
            "1",
            "9007199254740993",
            "2.5",
            "12345678901234567.89",
            "0.123456789012345678901",
            "true",
            "'x'",
            "'12'",
            "'1.5'",
            "'NaN'",
            "'2026-01-02'",
            "'2026-01-02T10:00:00'",
            "'2026-01-02T10:00:00.123456789'",
            "'9999-12-31T00:00:00'",
            "'2026-01-02T10:00:00Z'",
            "'9:30:00'",
            "{}",
            "{'k':1}",
            "[]",
            "[1]");

    private final Set<String> passes = new LinkedHashSet<>();
    private final Settings watched = Settings.defaults().withMonitor(new Monitor() {
        @Override
        public void progress(String task, long done, long total) {
            passes.add(task + (done > 2_000_000 ? " to the end" : ""));
        }
    });

    private static Jsonl lines(String text) {
        return Jsonl.parse(text.replace('\'', '"'));
    }

    /** The same lines without the empty ones are all in the sample, which makes them the oracle. */
    @Test
    void valueBeyondTheSampleCountsAsOneWithinIt() {
        for (String early : VALUES) {
            for (String late : VALUES) {
                String first = "{'a':" + early + "}\n";
                String last = "{'a':" + late + "}\n";

                assertThat(outcome(first + "{}\n".repeat(SAMPLED) + last)).isEqualTo(outcome(first + last));
            }
        }
    }

    private static List<String> outcome(String text) {
        List<String> outcome = new ArrayList<>();
        DataFrame rows = Pipeline.from(lines(text))
                .with(Settings.defaults().withNotices(outcome::add))
                .dropNA()
                .memCopy();
        outcome.add(rows.schema() + " " + rows.getCol("a"));
        return outcome;
    }

    @Test
    void guessThatHoldsTakesOnePass() {
        String line = "{'n':1,'at':'2026-01-02T10:00:00','tags':['a'],'r':{'x':2.5},'code':'12'}\n";

        assertThat(Pipeline.from(lines(line.repeat(40_000)))
                        .with(watched)
                        .memCopy()
                        .numObs())
                .isEqualTo(40_000);
        assertThat(passes).containsExactly("finding types", "reading", "reading to the end");
    }

    @Test
    void keyThatNothingReadsIsCheckedOnlyForItsSyntax() {
        String start = "{'n':1,'unread':123456789012345678,'also a key that is never read':1}\n".repeat(40_000);
        Jsonl source = lines(start + "{'n':2,'unread':['x']}\n");

        assertRows(Pipeline.from(source).with(watched).aggregate("n = sum(n)").memCopy(), "n\n40002\n");
        assertThat(passes).doesNotContain("finding types to the end");
        assertThat(source.schema().field("unread").type()).isEqualTo(Type.STRING);
        assertThatThrownBy(
                        Pipeline.from(lines(start + "{'n':2,'unread':[1,]}\n")).select("n")::memCopy)
                .hasMessageContaining("line 40001: this is not valid JSON");
    }

    @Test
    void commonPatternReachesADeclaredDateThatStartsLate() {
        Jsonl source = lines("{'d':null}\n".repeat(SAMPLED) + "{'d':'2026-01-02'}\n")
                .dateFormat("yyyy-dd-MM")
                .type("d", Type.DATE);

        assertRows(Pipeline.from(source).dropNA().memCopy(), "d\n2026-02-01\n");
    }

    @Test
    void keysMayChangeTheirOrderAndSpacing() {
        String longKey = "'a key of more than sixteen bytes, number ";
        Jsonl source =
                lines("{'a':1," + longKey + "1':2}\n{'a':3," + longKey + "2':4}\n{ " + longKey + "1' : 5, 'a':  6}\n");

        assertRows(Pipeline.from(source).select("a"), "a\n1\n3\n6\n");
        assertThat(source.memCopy().getCol("a key of more than sixteen bytes, number 1"))
                .hasToString("int64[2, null, 5]");
    }
}
