package io.dstream.transforms.internal.operator.segment;

import io.dstream.Schema;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Ends the segments. */
public record UnsegmentStep() implements Step {
    @Override
    public Stage plan(Schema input) {
        return Projection.unsegmenting(input);
    }

    @Override
    public String describe() {
        return "unsegment";
    }
}
