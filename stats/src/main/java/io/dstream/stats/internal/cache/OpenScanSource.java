package io.dstream.stats.internal.cache;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Transform;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A stream that a stage already has, as the source of steps of its own in the same run. It can be scanned once. */
public record OpenScanSource(Dstream rows) implements Source {
    /** Returns the stream that comes out of some steps, which resets and closes the given one. */
    public static Dstream through(Dstream rows, UnaryOperator<Pipeline> steps, Run run) {
        Pipeline pipeline = steps.apply(Pipeline.from(new OpenScanSource(rows)));
        return pipeline.scan(Request.all(pipeline, run));
    }

    /** Returns a stream sorted by its first columns, whatever their names. Ties keep their order. */
    public static Dstream sorted(Dstream rows, int keys, Run run) {
        Schema schema = rows.schema();
        List<Field> numbered = IntStream.range(0, rows.numVar())
                .mapToObj(position -> schema.field(position).renamed(Integer.toString(position)))
                .toList();
        String[] order = numbered.stream().limit(keys).map(Field::name).toArray(String[]::new);
        return renamed(through(renamed(rows, Schema.of(numbered)), unsorted -> unsorted.sort(order), run), schema);
    }

    private static Dstream renamed(Dstream rows, Schema schema) {
        return new Transform(rows, schema) {
            @Override
            protected Chunk apply(Chunk chunk) {
                return Chunk.of(schema, chunk.size(), chunk.columns(), null);
            }
        };
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public Dstream scan(Request request) {
        return rows;
    }

    @Override
    public String toString() {
        return "the rows of the model";
    }
}
