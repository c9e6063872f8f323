package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertSameRows;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.ColumnWriter;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.step.Steps;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the steps that carry rows along, look ahead or read a second table through the checks that all steps face. */
class StepContractTest {
    private static final DataFrame INPUT = Pipeline.from(Typed.everyType("LLLLM-HHH"))
            .select("n", "int8", "float32", "string")
            .memCopy();
    private static final String OTHER = "w,s\n1,a\n2,\n3,c\n4,d\n5,e\n6,f\n7,g\n8,h\n9.5,i\n";

    static Stream<Named<UnaryOperator<Pipeline>>> steps() {
        return Stream.of(
                Named.of("lagChunk", rows -> rows.lagChunk(Map.of("string", 2, "n", 1))),
                Named.of("sizeChunk", rows -> rows.sizeChunk(3)),
                Named.of(
                        "segment",
                        rows -> rows.segment(Segments.by("string").gap("n", 5).id("id"))),
                Named.of("generate", rows -> rows.generate("odd", Type.BOOL, StepContractTest::isOdd)),
                Named.of("mutate", rows -> rows.mutate("n", Type.BOOL, StepContractTest::isOdd)),
                Named.of(
                        "linApply", rows -> rows.linApply(List.of("z"), List.of("n", "int8"), new double[][] {{1, 2}})),
                Named.of("linApply from a table", rows -> rows.linApply(Csv.parse("name,n\nz,2\n"))),
                Named.of("center", rows -> rows.center("n").centerAndScale("int8")),
                Named.of("withColumn", rows -> rows.withColumn("n", new double[9])),
                Named.of("tail", rows -> rows.tail(6)),
                Named.of("stack", rows -> rows.stack(Csv.parse("n,s\n0.5,a\n"), Typed.everyType("LM-H"))),
                Named.of("glue", rows -> rows.glue(Csv.parse(OTHER).chunkSize(4))),
                Named.of("describe", Pipeline::describe));
    }

    private static void isOdd(Chunk chunk, ColumnWriter out) {
        for (long value : chunk.get("n").asLongs().toArray()) {
            out.append(value % 2 == 1);
        }
    }

    @ParameterizedTest
    @MethodSource("steps")
    void itKeepsTheContractWithAndWithoutSegments(UnaryOperator<Pipeline> step) {
        for (Mode mode : Mode.all()) {
            Contract.checkStep(mode, INPUT, step);
            Contract.checkStep(mode, INPUT, rows -> step.apply(rows.segment("int8")));
        }
    }

    @ParameterizedTest
    @MethodSource("steps")
    void itSurvivesSerializing(UnaryOperator<Pipeline> step) throws IOException, ClassNotFoundException {
        Pipeline rows = Pipeline.from(INPUT).with(Settings.defaults().withNotices(notice -> {}));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(step.apply(rows).steps());
        }

        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertSameRows(rows.then((Steps) in.readObject()), step.apply(rows));
        }
    }
}
