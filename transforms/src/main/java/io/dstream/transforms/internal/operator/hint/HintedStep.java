package io.dstream.transforms.internal.operator.hint;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** A step that can choose a better algorithm if it knows the steps around it. */
public interface HintedStep extends Step {
    /** Plans as {@link Step#plan(Schema, Run)} does. The hints may be consulted only once the stage is opened. */
    Stage plan(Schema input, Run run, PlanHints hints);
}
