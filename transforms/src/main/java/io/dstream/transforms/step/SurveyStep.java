package io.dstream.transforms.step;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Source;

/** A step whose columns depend on the data. A pipeline has it look at its input once, and remembers what it makes of it. */
public interface SurveyStep extends Step {
    /** Reads the input, as it likes, and returns the step to run. */
    Step after(Source input);

    @Override
    default boolean readsInputTwice() {
        return true;
    }

    @Override
    default Stage plan(Schema input) {
        throw new PlanException(
                "The columns of " + describe() + " depend on the data, so only a pipeline can plan it.");
    }
}
