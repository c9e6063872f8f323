package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Counter;
import io.dstream.testing.fixture.RunningTotal;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Steps;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnStepsTest {
    @EveryMode
    void aStepOfOnesOwnKeepsSegmentsAndSeesColumnsThatNothingElseReads(Mode mode) {
        Pipeline rows = mode.csv("k,v\n1,1\n1,2\n2,4\n2,8\n").segment("k").then(new RunningTotal("v"));

        assertRows(rows.diffChunk("total", 1).select("total", "total_d1"), "total,total_d1\n3,2\n15,8\n");
    }

    @EveryMode
    void aCursorOfOnesOwnIsASourceThatCanBeReadAgain(Mode mode) {
        Pipeline rows =
                Pipeline.from(Source.of(new Counter())).with(mode.settings()).filter("n > 2");

        assertRows(rows, "n\n3\n4\n5\n");
        assertRows(rows.count(), "rows\n3\n");
    }

    @Test
    void aSourceThatRunsRowWorkIsGivenTheFirstStepsOnce() {
        Source values = Typed.column(Type.INT8, 1, 2, 3);
        List<List<String>> given = new ArrayList<>();
        Source own = new Source() {
            @Override
            public Schema schema() {
                return values.schema();
            }

            @Override
            public boolean runsRowWork() {
                return true;
            }

            @Override
            public Dstream scan(Request request) {
                given.add(request.rowWork().schema().names());
                return request.sendTo(values);
            }
        };

        DataFrame rows = Pipeline.from(own)
                .filter("v > 1")
                .mutate("v = v * 10", "w = v + 1")
                .memCopy();

        assertRows(rows, "v,w\n20,21\n30,31\n");
        assertEquals(List.of(List.of("v", "w")), given);
    }

    @Test
    void addingAStepLeavesThePipelineAsItWas() {
        Pipeline rows = Pipeline.from(Typed.column(Type.INT8, 1, 2));

        assertRows(rows.head(1), "v\n1\n");
        assertRows(rows, "v\n1\n2\n");
    }

    @EveryMode
    void stepsSurviveSerializationAndFitAnotherSource(Mode mode) throws IOException, ClassNotFoundException {
        long banned = 8;
        Steps steps = Pipeline.from(Typed.everyType(""))
                .dropNA("v")
                .filter("v > 0")
                .filter((chunk, kept) ->
                        kept.keepIf(row -> chunk.get("v").asLongs().get(row) != banned))
                .convert(Map.of("v", Type.INT16))
                .convertOrNull(Map.of("junk", Type.INT8))
                .mutate("v = v * 10")
                .rename("k", "key")
                .drop("junk")
                .segment("key")
                .diffChunk("v", 1)
                .then(new RunningTotal("v_d1"))
                .aggregate("total = last(total)")
                .unsegment()
                .select("total", "key")
                .head(2)
                .steps();
        Pipeline rows = mode.csv("k,junk,v\na,x,1\na,x,\na,x,-1\na,x,8\na,x,4\nb,x,5\nb,x,7\nc,x,1\nc,x,2\n");

        assertRows(rows.then(serializedAndBack(steps)), "total,key\n30,a\n50,b\n");
        assertRows(rows.then(serializedAndBack(rows.schemaTable().count().steps())), "rows\n3\n");
    }

    private static Steps serializedAndBack(Steps steps) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(steps);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (Steps) in.readObject();
        }
    }
}
