package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.transforms.step.Transform;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A transform that fails on a bad row only after the rows before it have been read. So a {@code head} that stops short
 * of the row succeeds, wherever the chunks happen to be cut.
 */
public abstract class FallibleOperator extends Transform {
    private long rowsBefore;
    private @Nullable DataException failure;

    /** Creates a stream with the given columns. */
    protected FallibleOperator(Dstream input, Schema schema) {
        super(input, schema);
    }

    /** Records a bad row of the chunk that is being applied, whose result must then end before that row. */
    protected final void failAt(int row, String column, String problem) {
        failAt(row, number -> RowException.inColumn(number, column, problem));
    }

    /** Does the same with a failure that is made from the row's number in the stream, from 0. */
    protected final void failAt(int row, LongFunction<DataException> ofNumber) {
        failure = ofNumber.apply(rowsBefore + row);
    }

    @Override
    protected final @Nullable Chunk produce() {
        if (failure != null) {
            throw failure;
        }
        Chunk chunk = nextInput();
        if (chunk == null) {
            return null;
        }
        Chunk result = apply(chunk);
        rowsBefore += chunk.size();
        return result;
    }

    @Override
    protected void forget() {
        rowsBefore = 0;
        failure = null;
    }
}
