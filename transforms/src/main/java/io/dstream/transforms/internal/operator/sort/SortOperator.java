package io.dstream.transforms.internal.operator.sort;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.step.Projection;
import java.util.List;

/** The rows of a stream in the order of some keys. It ends the segments. */
public final class SortOperator extends BlockingOperator {
    private final ExternalSorter sorter;
    private final List<SortKey> keys;
    private final Request request;

    /** Sorts the columns that a request names. Past its limit, the rows that come out are arbitrary. */
    public SortOperator(Dstream input, List<SortKey> keys, Request request) {
        super(unsegmented(input, request), Schema.of(input.schema().fields()), request.run());
        this.sorter = new ExternalSorter(schema(), request.columns(), keys, request.run());
        this.keys = keys;
        this.request = request;
    }

    private static Dstream unsegmented(Dstream input, Request request) {
        return input.schema().isSegmented()
                ? Projection.unsegmenting(input.schema()).open(input, request)
                : input;
    }

    /** Returns the buffers that one fills for so many columns and keys: each comes back as records and as values. */
    public static long buffers(int columns) {
        return 2 * (columns + 4L);
    }

    @Override
    protected Dstream absorb(Dstream rows) {
        TopN.select(rows, keys, request, sorter);
        return sorter.sorted();
    }

    @Override
    protected void free() {
        sorter.clear();
    }
}
