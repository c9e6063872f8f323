package io.dstream.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.fixture.Counter;
import io.dstream.testing.fixture.RunningTotal;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ContractTest {
    private static final String CSV =
            "trip,speed,road\n1,10,a\n1,13.5,\"b,\nc\"\n1,,d\n2,50,\n3,5,e\n3,8,\"\"\n3,9,f\n4,1,g\n";

    @TempDir
    Path folder;

    static Stream<Named<UnaryOperator<Pipeline>>> steps() {
        return Stream.of(
                step("select", rows -> rows.select("string", "n")),
                step("drop", rows -> rows.drop("string")),
                step("rename", rows -> rows.rename("string", "text")),
                step("filter", rows -> rows.filter("n % 3 != 1")),
                step("filter that keeps nothing", rows -> rows.filter("n < 0")),
                step("filter by a lambda", rows -> rows.filter((chunk, kept) -> kept.removeNulls(chunk.get("bool")))),
                step("mutate", rows -> rows.mutate("twice = n * 2", "string = upper(string)")),
                step("dropNA", Pipeline::dropNA),
                step("convert", rows -> rows.convert(Map.of("int8", Type.STRING, "n", Type.FLOAT32))),
                step("convertOrNull", rows -> rows.convertOrNull(Map.of("int16", Type.UINT8))),
                step("head", rows -> rows.head(5, 2)),
                step("segment", rows -> rows.segment("string", "int8")),
                step("unsegment", Pipeline::unsegment),
                step("diffChunk", rows -> rows.diffChunk(Map.of("int32", 1, "n", 2))),
                step("aggregate", rows -> rows.aggregate("rows = count()", "top = max(string)", "end = last(string)")),
                step("count", Pipeline::count),
                step("schemaTable", Pipeline::schemaTable),
                step("a step of one's own", rows -> rows.then(new RunningTotal("n"))));
    }

    private static Named<UnaryOperator<Pipeline>> step(String name, UnaryOperator<Pipeline> step) {
        return Named.of(name, step);
    }

    @ParameterizedTest
    @MethodSource("steps")
    void everyStepKeepsItWithAndWithoutSegments(UnaryOperator<Pipeline> step) {
        DataFrame input = Pipeline.from(Typed.everyType("LLLLM-HHH"))
                .select("n", "int8", "int16", "int32", "float32", "bool", "string")
                .memCopy();
        for (Mode mode : Mode.all()) {
            Contract.checkStep(mode, input, step);
            Contract.checkStep(mode, input, rows -> step.apply(rows.segment("int8")));
        }
    }

    @EveryMode
    void framesKeepIt(Mode mode) {
        DataFrame frame = Typed.everyType("LM-HHLM-").chunkSize(mode.chunkSize());
        Contract.checkSource(frame);
        Contract.checkSource(mode.from(frame).segment("bool").memCopy());
        Contract.checkSource(Typed.everyType(""));
    }

    @EveryMode
    void csvTextKeepsIt(Mode mode) {
        Contract.checkSource(mode.csv(CSV));
        Contract.checkSource(mode.csv("only,a,header\n"));
    }

    @EveryMode
    void csvFilesKeepItAndStayAsTheyWere(Mode mode) throws IOException {
        Path plain = Files.writeString(folder.resolve("plain.csv"), CSV);
        Path packed = folder.resolve("packed.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }

        Contract.checkSource(mode.from(Csv.read(plain, packed).lineColumn("line")));

        assertThat(plain).hasContent(CSV);
    }

    @EveryMode
    void csvFromAStreamKeepsIt(Mode mode) {
        Contract.checkSource(
                mode.from(Csv.read(new ByteArrayInputStream(CSV.getBytes(StandardCharsets.UTF_8)), "stdin")));
    }

    @EveryMode
    void csvWithStepsOnItsThreadsKeepsIt(Mode mode) {
        Contract.checkSource(mode.csv(CSV)
                .dropNA("speed")
                .filter("trip != 2")
                .segment("trip")
                .diffChunk("speed", 1));
    }

    @Test
    void aWrappedCursorKeepsItButRefusesASecondReader() {
        Source source = Source.of(new Counter());

        Contract.checkSource(source);

        try (Dstream first = source.open()) {
            assertThatThrownBy(source::open)
                    .isInstanceOf(PlanException.class)
                    .hasMessageContaining("one stream at a time");
            assertThat(first.next()).isTrue();
        }
    }
}
