package io.dstream.transforms.step;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.transforms.internal.operator.StageChain;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A stage that reads a scan: chunks of any size, segments that span them, and only the columns that it asks for. It may
 * be run again if guessed types prove wrong, so it must have no effect but its output.
 */
public interface ScanStage extends Stage {
    /**
     * Returns a stage made of its three parts.
     *
     * @param schema the columns that come out
     * @param reads gives the input columns that are read if the given output columns are
     * @param wrap makes the stream that comes out, given the input and the request of its reader
     */
    static ScanStage of(Schema schema, UnaryOperator<BitSet> reads, BiFunction<Dstream, Request, Dstream> wrap) {
        return of(schema, reads, Footprint::ofCopying, wrap);
    }

    /** Returns such a stage with a {@link #footprint} of its own. */
    static ScanStage of(
            Schema schema,
            UnaryOperator<BitSet> reads,
            Function<BitSet, Footprint> footprint,
            BiFunction<Dstream, Request, Dstream> wrap) {
        return new ScanStage() {
            @Override
            public Footprint footprint(BitSet wanted) {
                return footprint.apply(wanted);
            }

            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return reads.apply(wanted);
            }

            @Override
            public Dstream open(Dstream input, Request request) {
                return wrap.apply(input, request);
            }
        };
    }

    /** Returns this stage followed by one that is fitted to its columns. */
    default ScanStage then(Function<Schema, ScanStage> next) {
        StageChain both = new StageChain(schema());
        both.add(this);
        both.add(next.apply(schema()));
        return both;
    }

    /** Starts a scan of all that comes out when the input is a source. */
    default Dstream over(Source source, Run run) {
        BitSet all = Request.allColumns(schema());
        return open(source.scan(new Request(run, needs(all))), new Request(run, all));
    }

    /** Returns the positions of the input columns that are read if the given output columns are. */
    BitSet needs(BitSet wanted);

    /** Returns how many input rows at most are read if as many output rows are. */
    default long rowsNeeded(long rowsWanted) {
        return Request.NO_LIMIT;
    }

    /** Returns what it takes of the memory budget, apart from rows that it holds, if the given output columns are read. */
    default Footprint footprint(BitSet wanted) {
        return Footprint.ofCopying(wanted);
    }
}
