package io.dstream.transforms.step;

import io.dstream.transforms.Pipeline;

/** A step that depends on the steps before it, as one that learns from the training part of a {@code split} does. */
public interface InputAwareStep extends Step {
    /**
     * Returns what plans this step in one place. It is called as the step is added to a pipeline, and reads no rows. Only the
     * {@code plan} methods of the result are used.
     */
    Step following(Pipeline input);
}
