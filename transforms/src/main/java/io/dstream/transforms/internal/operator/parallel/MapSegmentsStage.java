package io.dstream.transforms.internal.operator.parallel;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.record.RecordMapping;
import io.dstream.transforms.SegmentRowsFunction;
import io.dstream.transforms.step.Stage;

/**
 * A fitted {@link MapSegmentsStep}. It runs user code, yet reads a scan, since it gathers whole segments itself.
 *
 * @param keys the input columns that lead the output
 * @param components the columns that follow them
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record MapSegmentsStage<R extends Record>(
        Schema schema, int[] keys, RecordMapping<R> shape, Schema components, SegmentRowsFunction<R> function)
        implements Stage {
    @Override
    public Dstream open(Dstream input, Request request) {
        return new MapSegmentsOperator<>(input, this, request);
    }
}
