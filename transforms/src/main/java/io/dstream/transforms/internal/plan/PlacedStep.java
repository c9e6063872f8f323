package io.dstream.transforms.internal.plan;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.SurveyStep;

/** A step that depends on those before it, in its place in one pipeline. The pipelines that continue that one share it. */
@SuppressWarnings("serial") // Pipeline.steps() hands out the step as it was written.
public abstract sealed class PlacedStep implements Step permits SurveyedStep, FollowingStep {
    final Step written;

    PlacedStep(Step written) {
        this.written = written;
    }

    /** Returns what a pipeline keeps of a step that is added to it, which is mostly the step itself. */
    public static Step of(Step step, Pipeline input) {
        if (step instanceof SurveyStep survey) {
            return new SurveyedStep(survey, input);
        }
        return step instanceof InputAwareStep aware ? new FollowingStep(aware, input) : step;
    }

    /** Undoes {@link #of}. */
    public static Step asWritten(Step step) {
        return step instanceof PlacedStep placed ? placed.written : step;
    }

    @Override
    public final String describe() {
        return written.describe();
    }
}
