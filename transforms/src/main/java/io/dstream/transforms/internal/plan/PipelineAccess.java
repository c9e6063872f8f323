package io.dstream.transforms.internal.plan;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets the planner reach what a pipeline hides from users. That class registers one when it is loaded. */
public abstract class PipelineAccess {
    private static @Nullable PipelineAccess registered;

    public static void register(PipelineAccess access) {
        registered = access;
    }

    private static PipelineAccess get() {
        return Objects.requireNonNull(registered);
    }

    /** Returns the steps of a pipeline as they are planned. */
    public static List<Step> stepsOf(Pipeline pipeline) {
        return get().steps(pipeline);
    }

    /** Returns the steps with their remembered surveys. */
    protected abstract List<Step> steps(Pipeline pipeline);
}
