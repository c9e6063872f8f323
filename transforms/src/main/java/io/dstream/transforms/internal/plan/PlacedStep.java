package io.dstream.transforms.internal.plan;

import io.dstream.transforms.step.Step;

/** A step that depends on those before it, in its place in one pipeline. The pipelines that continue that one share it. */
@SuppressWarnings("serial") // Pipeline.steps() hands out the step as it was written.
public abstract sealed class PlacedStep implements Step permits SurveyedStep, FollowingStep {
    final Step written;

    PlacedStep(Step written) {
        this.written = written;
    }

    /** Returns the step that was added to a pipeline, given what that keeps of it. */
    public static Step asWritten(Step step) {
        return step instanceof PlacedStep placed ? placed.written : step;
    }

    @Override
    public final String describe() {
        return written.describe();
    }
}
