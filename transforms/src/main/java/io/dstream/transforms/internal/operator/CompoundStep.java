package io.dstream.transforms.internal.operator;

import io.dstream.Schema;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/** A step that stands for simpler ones. A plan has those in its place, so that the rewrites see through it. */
public interface CompoundStep extends Step {
    /** Returns those steps for an input. Their stages read scans, and they read no other table. */
    List<Step> parts(Schema input);

    /** Returns the steps that any step stands for, which may be just itself. */
    static List<Step> partsOf(Step step, Schema input) {
        return step instanceof CompoundStep compound ? compound.parts(input) : List.of(step);
    }

    @Override
    default Stage plan(Schema input) {
        List<Step> parts = parts(input);
        if (parts.size() == 1) {
            return parts.get(0).plan(input);
        }
        StageChain chain = new StageChain(input);
        parts.forEach(part -> chain.add(part.plan(chain.schema())));
        return chain;
    }
}
