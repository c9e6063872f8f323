package io.dstream.transforms.internal.plan;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.step.SurveyStep;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps of a pipeline, each in its place. It is immutable, and a longer chain links to it, so adding a step copies nothing. */
public final class StepChain {
    public static final StepChain EMPTY = new StepChain(null, null, 0);

    private final @Nullable StepChain earlier;
    private final @Nullable Step last;
    private final int size;

    private StepChain(@Nullable StepChain earlier, @Nullable Step last, int size) {
        this.earlier = earlier;
        this.last = last;
        this.size = size;
    }

    /** Returns a chain with one more step, given the pipeline that has this one. */
    public StepChain then(Step step, Pipeline input) {
        return new StepChain(this, place(Objects.requireNonNull(step), input), size + 1);
    }

    private static Step place(Step step, Pipeline input) {
        if (step instanceof SurveyStep survey) {
            return new SurveyedStep(survey, input);
        }
        return step instanceof InputAwareStep aware ? new FollowingStep(aware, input) : step;
    }

    /** Returns the last step, or null if there is none. */
    public @Nullable Step last() {
        return last;
    }

    public StepChain withoutLast() {
        return Objects.requireNonNull(earlier);
    }

    /** Returns a new list of the steps as they are planned, with their remembered surveys. */
    public List<Step> toList() {
        Step[] steps = new Step[size];
        for (StepChain chain = this; chain.last != null; chain = chain.withoutLast()) {
            steps[chain.size - 1] = chain.last;
        }
        return List.of(steps);
    }

    public Steps asWritten() {
        return new Steps(toList().stream().map(PlacedStep::asWritten).toList());
    }

    /** Returns the steps on one line, after the words for their source. */
    public String describeAfter(String source) {
        return toList().stream().map(step -> " then " + step.describe()).collect(Collectors.joining("", source, ""));
    }
}
