package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A type that only the end of a file reveals holds from its first row, and the second try leaves no trace. */
class LateSurpriseTest {
    private static final String WHOLE_NUMBERS = "w\n" + "3\n".repeat(50);
    private static final String LATE_FRACTION = WHOLE_NUMBERS + "2.75\n";
    private static final String WIDENED = "w\n" + "3.0\n".repeat(50) + "2.75\n";

    @EveryMode
    void everyWayOutGetsTheWiderType(Mode mode, @TempDir Path folder) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        mode.csv(LATE_FRACTION).into(CsvSink.to(stream, "a stream"));
        mode.csv(LATE_FRACTION).into(CsvSink.to(folder.resolve("out.csv")));

        assertThat(stream.toString(StandardCharsets.UTF_8)).isEqualTo(WIDENED);
        assertThat(folder.resolve("out.csv")).hasContent(WIDENED);
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertRows(mode.csv(LATE_FRACTION), WIDENED);
        assertRows(mode.csv(LATE_FRACTION).aggregate("total = sum(w)"), "total\n152.75\n");
        assertThat(mode.csv(LATE_FRACTION).schema().field("w").type()).isEqualTo(Type.FLOAT64);
        assertThat(Typed.valuesOf(mode.csv(LATE_FRACTION), "w")).hasSize(51).startsWith(3.0);
    }

    @EveryMode
    void aLambdaSeesEachRowOnceAndInItsTrueType(Mode mode) {
        List<Object> seen = new ArrayList<>();

        assertRows(
                mode.csv(LATE_FRACTION)
                        .filter((chunk, kept) -> seen.addAll(Typed.objects(chunk.get("w"))))
                        .count(),
                "rows\n51\n");

        assertThat(seen).hasSize(51).containsOnly(3.0, 2.75);
    }

    @EveryMode
    void aStepThatFailsOnlyUnderTheGuessSucceeds(Mode mode) {
        assertRows(mode.csv(LATE_FRACTION).filter("w * 9000000000000000000 > 0").count(), "rows\n51\n");
        assertRows(mode.csv(WHOLE_NUMBERS + "many\n").filter("upper(w) = 'MANY'"), "w\nmany\n");
    }

    @EveryMode
    void aStepThatFitsOnlyTheGuessFails(Mode mode) {
        assertThatThrownBy(mode.csv(WHOLE_NUMBERS + "many\n").diffChunk("w", 1)::memCopy)
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("many", "line 52");
    }

    @EveryMode
    void aPlanDoesNotPassAGuessOffAsFact(Mode mode) {
        assertThat(mode.csv(LATE_FRACTION).explain()).contains("types may change");
        assertThat(mode.from(Typed.column(Type.INT8, 1)).explain()).endsWith("gives: v int8\n");
    }

    @EveryMode
    void aNoticeIsGivenOnce(Mode mode) {
        assertRows(
                mode.csv("w,k\n,\n" + "3,1\n".repeat(50) + "2.75,1\n").aggregate("total = sum(w)"), "total\n152.75\n");

        assertThat(mode.notices()).hasSize(1);
    }

    @EveryMode
    void aDeclaredTypeIsNeverWidenedAndTheOldOutputStays(Mode mode, @TempDir Path folder) throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Pipeline rows = mode.from(Csv.parse(LATE_FRACTION).type("w", Type.INT64));

        assertThatThrownBy(() -> rows.into(CsvSink.to(out)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("line 52", "2.75");
        assertThat(out).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @EveryMode
    void bothSidesOfAComparisonMayBeSurprised(Mode mode) {
        Pipeline shared = mode.csv("a,b\n" + "3,3\n".repeat(50) + "3,2.75\n");

        assertThat(EqualReport.of(mode.csv(LATE_FRACTION), mode.csv(WHOLE_NUMBERS + "2.5\n"))
                        .differences())
                .containsExactly(new Difference(51, "w", "2.75", "2.5"));
        assertThat(EqualReport.of(shared.select("b").rename("b", "a"), shared.select("a"))
                        .differences())
                .containsExactly(new Difference(51, "a", "2.75", "3"));
    }
}
