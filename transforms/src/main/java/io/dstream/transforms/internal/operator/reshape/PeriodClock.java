package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;

/** Steps from one period to the next. It only ever asks where a period starts, so it agrees with {@code truncate} always. */
final class PeriodClock {
    private final Schema schema;
    private final Evaluator starts;
    private final LongColumnBuffer question;

    /** The length of the latest period, as a guess at the next. */
    private long length = 1;

    PeriodClock(Field time, Expr start) {
        schema = Schema.of(time);
        starts = Evaluator.of(new Assignment(time.name(), start), schema);
        question = new LongColumnBuffer(time.type());
    }

    /** Returns the start of the period after one, given the start of some later one. */
    long after(long start, long later) {
        long next = start;
        for (long step = length; next <= start; step = Math.max(step, 2 * step)) {
            next = Long.compareUnsigned(step, later - start) >= 0 || step > Long.MAX_VALUE / 2
                    ? later
                    : startOf(start + step);
        }
        for (long before = startOf(next - 1); before > start; before = startOf(next - 1)) {
            next = before;
        }
        length = Math.max(next - start, 1);
        return next;
    }

    private long startOf(long ticks) {
        question.resize(1)[0] = ticks;
        return startsOf(question.column()).raw(0);
    }

    /** Returns where the period of each time starts, valid until the next question. */
    LongColumn startsOf(LongColumn times) {
        return (LongColumn) starts.evaluate(Chunk.of(schema, times));
    }
}
