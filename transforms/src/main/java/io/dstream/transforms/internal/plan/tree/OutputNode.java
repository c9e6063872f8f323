package io.dstream.transforms.internal.plan.tree;

import io.dstream.Schema;

/** The root of a plan, which stands for its reader, so that a rule can replace any other node. */
public final class OutputNode extends PlanNode {
    /** Takes an array of the one node that gives the result, and keeps it up to date. */
    public OutputNode(PlanNode[] result) {
        super(result);
    }

    @Override
    public Schema schema() {
        return input().schema();
    }

    @Override
    public String describe() {
        return "output";
    }
}
