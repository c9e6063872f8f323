package io.dstream.transforms.internal.plan.lineage;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link InputAwareStep} in its place in one pipeline, which those that continue it share. */
@SuppressWarnings("serial") // Pipeline.steps() hands out the step itself.
public final class PlacedStep implements Step {
    private final InputAwareStep step;
    private final Step placed;
    private volatile @Nullable Schema lastInput;
    private volatile @Nullable Stage lastStage;

    public PlacedStep(InputAwareStep step, Pipeline input) {
        this.step = step;
        this.placed = step.following(input);
    }

    public Step step() {
        return step;
    }

    @Nullable
    LearningStep learner() {
        return placed instanceof LearningStep learner ? learner : null;
    }

    /** Returns the columns that it was last planned for. Asking the source again might run user code, or use up a pipe. */
    Schema lastInput() {
        return Objects.requireNonNull(lastInput);
    }

    /** Returns what it was last planned as. Planning it again would follow the lineage of every such step before it again. */
    Stage lastStage() {
        return Objects.requireNonNull(lastStage);
    }

    private Stage remember(Schema input, Stage stage) {
        lastInput = input;
        lastStage = stage;
        return stage;
    }

    @Override
    public Stage plan(Schema input) {
        return remember(input, placed.plan(input));
    }

    @Override
    public Stage plan(Schema input, Run run) {
        return remember(input, placed.plan(input, run));
    }

    @Override
    public Locality locality() {
        return step.locality();
    }

    @Override
    public boolean readsInputTwice() {
        return step.readsInputTwice();
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return step.keeps(input, column);
    }

    @Override
    public String describe() {
        return step.describe();
    }
}
