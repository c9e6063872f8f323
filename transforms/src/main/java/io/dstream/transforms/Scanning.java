package io.dstream.transforms;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.step.ScanStage;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A scan stage made of its three parts.
 *
 * @param schema the columns that come out
 * @param reads gives the input columns that are read if the given output columns are
 * @param wrap makes the stream that comes out, given the input and the request of its reader
 */
record Scanning(Schema schema, UnaryOperator<BitSet> reads, BiFunction<Dstream, Request, Dstream> wrap)
        implements ScanStage {
    @Override
    public BitSet needs(BitSet wanted) {
        return reads.apply(wanted);
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        return wrap.apply(input, request);
    }
}
