package io.dstream.transforms.internal.operator;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Source;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The scan of a table that a step takes in whole, such as the right one of a join. It lets go of the scan at its end, so that
 * the buffers of many such tables do not add up.
 */
public final class SelfClosingScan extends BaseDstream {
    private final Supplier<Dstream> start;
    private @Nullable Dstream scan;

    private SelfClosingScan(Dstream scan, Supplier<Dstream> start) {
        super(scan.schema());
        this.scan = scan;
        this.start = start;
    }

    /** Starts a scan, whose chunks fit the budget. */
    public static Dstream of(Source source, Request request) {
        Supplier<Dstream> start = () -> SliceOperator.forBudget(source.scan(request), request.run());
        return new SelfClosingScan(start.get(), start);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (scan != null && scan.next()) {
            return scan.chunk();
        }
        release();
        return null;
    }

    @Override
    protected void rewind() {
        if (scan == null) {
            scan = start.get();
        } else {
            scan.reset();
        }
    }

    @Override
    protected void release() {
        if (scan != null) {
            scan.close();
            scan = null;
        }
    }
}
