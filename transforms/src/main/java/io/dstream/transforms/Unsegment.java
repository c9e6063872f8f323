package io.dstream.transforms;

import io.dstream.Schema;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.stream.IntStream;

/** Ends the segments. */
record Unsegment() implements Step {
    @Override
    public Stage plan(Schema input) {
        return Projection.of(
                Schema.of(input.fields()), IntStream.range(0, input.size()).toArray());
    }

    @Override
    public String describe() {
        return "unsegment";
    }
}
