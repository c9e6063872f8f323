package io.dstream.transforms.eval;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;

/** Works out expressions that read no column. */
public final class Constants {
    private Constants() {}

    /** Returns the value of such an expression, as a column of one row. */
    public static Column valueOf(Expr constant) {
        Chunk oneRow = Chunk.of(Schema.of(), 1, new Column[0], null);
        return Evaluator.of(new Assignment("value", constant), oneRow.schema()).evaluate(oneRow);
    }
}
