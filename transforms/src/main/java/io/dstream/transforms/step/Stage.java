package io.dstream.transforms.step;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import java.util.function.UnaryOperator;

/**
 * A step fitted to the columns of its input.
 *
 * <p>Its input has every column, true types, and the chunks that user code is promised: whole segments, or a fixed
 * number of rows. A {@link ScanStage} gives that up for speed and fixed memory.
 */
public interface Stage {
    /** Returns a stage that wraps its input in a stream, usually a {@link Transform}, with the given columns. */
    static Stage of(Schema schema, UnaryOperator<Dstream> wrap) {
        return new Stage() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Dstream open(Dstream input, Request request) {
                return wrap.apply(input);
            }
        };
    }

    /** Returns the columns that come out. */
    Schema schema();

    /** Returns the stream that comes out, which resets and closes its input. The request is its reader's. */
    Dstream open(Dstream input, Request request);
}
