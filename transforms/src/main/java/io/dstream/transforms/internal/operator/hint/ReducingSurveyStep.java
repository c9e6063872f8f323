package io.dstream.transforms.internal.operator.hint;

import io.dstream.Source;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.SurveyStep;

/** A survey that starts by reducing its input, so that a pipeline can keep the reduced rows and read the input once. */
public interface ReducingSurveyStep extends SurveyStep {
    /** Returns the first half of the step, whose columns do not depend on the data. */
    Step reduction();

    /** Reads all that {@link #reduction} gives, and returns the second half, which takes those rows. */
    Step afterReduction(Source reduced);
}
