package io.dstream.transforms;

import io.dstream.Source;
import io.dstream.transforms.step.Step;

/** A part of the catalogue of {@link Pipeline}. */
public interface WindowSteps extends Source {
    /** Adds any step. */
    Pipeline then(Step step);
}
