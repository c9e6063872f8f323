package io.dstream.internal.pipeline;

import io.dstream.Schema;

/** An operator whose columns and number of turns are known when it is made. */
public abstract class BaseOperator implements MorselOperator {
    protected final Schema schema;
    private final int turns;

    protected BaseOperator(Schema schema, int turns) {
        this.schema = schema;
        this.turns = turns;
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final int turns() {
        return turns;
    }
}
