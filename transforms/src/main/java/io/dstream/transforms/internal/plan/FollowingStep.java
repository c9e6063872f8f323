package io.dstream.transforms.internal.plan;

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

/** An {@link InputAwareStep} in its place, with what it made of the steps before it. */
@SuppressWarnings("serial")
public final class FollowingStep extends PlacedStep {
    private final Step placed;
    private volatile @Nullable Schema lastInput;
    private volatile @Nullable Stage lastStage;

    FollowingStep(InputAwareStep step, Pipeline input) {
        super(step);
        this.placed = step.following(input);
    }

    public @Nullable LearningStep learner() {
        return placed instanceof LearningStep learner ? learner : null;
    }

    /** Returns the columns that it was last planned for. Asking the source again might run user code, or use up a pipe. */
    public Schema lastInput() {
        return Objects.requireNonNull(lastInput);
    }

    /** Returns what it was last planned as. Planning it again would follow the lineage of every such step before it again. */
    public Stage lastStage() {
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
        return written.locality();
    }

    @Override
    public boolean readsInputTwice() {
        return written.readsInputTwice();
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return written.keeps(input, column);
    }
}
