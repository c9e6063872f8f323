package io.dstream.transforms.internal.operator.learn;

import io.dstream.Schema;
import io.dstream.transforms.step.Step;
import java.util.List;

/** A step, in its place in a pipeline, whose columns depend on what it has learnt from rows. It passes on all other columns. */
public interface LearningStep extends Step {
    /** Returns how it makes its columns. They are unrepeatable until it has learnt. */
    List<Derivation> derivations(Schema input);
}
