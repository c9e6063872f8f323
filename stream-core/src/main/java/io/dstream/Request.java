package io.dstream;

import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the reader of a scan needs. A source may ignore the columns, the limit and the ranges and still be right.
 *
 * @param run the run that the scan is part of
 * @param columns the positions of the columns that will be read; the others may be absent
 * @param limit how many rows at most will be read
 * @param rowWork the first steps of the pipeline, for a source that {@link Source#runsRowWork}
 * @param ranges by the position of a column, the range outside which the reader drops a row, so that it may be left out
 */
public record Request(
        Run run, BitSet columns, long limit, @Nullable RowWork rowWork, Map<Integer, ValueRange> ranges) {
    /** The limit of a request for every row. */
    public static final long NO_LIMIT = Long.MAX_VALUE;

    /** Creates a request that rules out no row by its values. */
    public Request(Run run, BitSet columns, long limit, @Nullable RowWork rowWork) {
        this(run, columns, limit, rowWork, Map.of());
    }

    /** Creates a request for some columns of every row. */
    public Request(Run run, BitSet columns) {
        this(run, columns, NO_LIMIT, null);
    }

    /** Starts a scan of a source for this request, and does the row work for a source that does not. */
    public Dstream sendTo(Source source) {
        return rowWork == null || source.runsRowWork()
                ? source.scan(this)
                : rowWork.applyTo(source.scan(new Request(run, columns, limit, null, ranges)));
    }

    /** Returns a request for everything in a source. */
    public static Request all(Source source, Run run) {
        return new Request(run, allColumns(source.draftSchema(run)));
    }

    /** Returns the positions of all columns of a schema. */
    public static BitSet allColumns(Schema schema) {
        BitSet all = new BitSet();
        all.set(0, schema.size());
        return all;
    }
}
