package io.dstream.stats.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.DstreamException;
import io.dstream.Place;
import io.dstream.Remedy;
import io.dstream.sources.csv.Csv;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoding;
import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program can tell what a refusal is about without reading its message. */
class ModelErrorDataTest {
    private final Pipeline table = Pipeline.from(Csv.parse("y,g\n1,a\n0,b\n"));

    private static DstreamException failureOf(Runnable action) {
        return catchThrowableOfType(DstreamException.class, action::run);
    }

    @Test
    void aRemedyIsAMethodInJavaAndAFlagInTheCommand() {
        DstreamException failure =
                failureOf(() -> Encoding.of("g", Encoder.targetMean()).fit(table));

        assertThat(failure.column()).contains("g");
        assertThat(failure.remedies()).map(Remedy::option).containsExactly("target");
        assertThat(failure).hasMessageEndingWith("as in target(COL).");
        assertThat(failure.diagnostic().withFlags()).endsWith("as in --target COL.");
    }

    @Test
    void anUnseenLevelHasItsColumnAndRow() {
        Pipeline fresh = Pipeline.from(Csv.parse("y,g\n1,b\n1,\n0,c\n")).then(Design.fit("~ g", table));

        DstreamException failure = failureOf(fresh::memCopy);

        assertThat(failure.column()).contains("g");
        assertThat(failure.place().map(Place::row)).contains(3L);
    }

    @Test
    void aMalformedCallInAFormulaIsASyntaxError() {
        assertThat(failureOf(() -> Design.of("~ log(y +)")).kind()).isEqualTo(DstreamException.Kind.SYNTAX_ERROR);
    }

    @Test
    void aMalformedModelHasItsFileAndLine(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("model.json"), "{\n\"format\": 1,\n]");

        assertThat(failureOf(() -> Predictor.load(file)).place()).contains(Place.line(file.toString(), 3));
    }
}
