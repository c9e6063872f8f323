package io.dstream.stats.internal.cache;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.transforms.Pipeline;
import java.util.function.UnaryOperator;

/** A stream that a stage already has, as the source of steps of its own in the same run. It can be scanned once. */
public record OpenScanSource(Dstream rows) implements Source {
    /** Returns the stream that comes out of some steps, which resets and closes the given one. */
    public static Dstream through(Dstream rows, UnaryOperator<Pipeline> steps, Run run) {
        Pipeline pipeline = steps.apply(Pipeline.from(new OpenScanSource(rows)));
        return pipeline.scan(Request.all(pipeline, run));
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
