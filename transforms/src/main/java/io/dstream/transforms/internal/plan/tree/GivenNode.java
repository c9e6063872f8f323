package io.dstream.transforms.internal.plan.tree;

import io.dstream.Schema;

/** A leaf for rows that another engine will supply, of which only the columns are known. */
public final class GivenNode extends PlanNode {
    private final Schema schema;

    public GivenNode(Schema schema) {
        this.schema = schema;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return "given rows";
    }
}
