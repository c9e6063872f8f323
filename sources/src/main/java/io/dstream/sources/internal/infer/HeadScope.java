package io.dstream.sources.internal.infer;

import io.dstream.DataException;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.function.LongFunction;

/** Says how much of its files a scan of only the first rows looks at to find their types. */
public final class HeadScope {
    /** A pass over so much is not felt. */
    private static final long MOST_BYTES = 8 << 20;

    private HeadScope() {}

    /**
     * Returns the result of a survey of at least some first rows. Small files are surveyed to their ends, so that those
     * rows look as they do in a full read.
     *
     * @param ofFirst takes a number of rows, which is {@link Request#NO_LIMIT} for all
     */
    public static <T> T survey(InputSnapshot inputs, long rows, LongFunction<T> ofFirst) {
        if (rows != Request.NO_LIMIT && inputs.size() != Monitor.UNKNOWN && inputs.size() <= MOST_BYTES) {
            try {
                return ofFirst.apply(Request.NO_LIMIT);
            } catch (DataException furtherDown) {
                // It is thrown again if it lies in the rows that are wanted.
            }
        }
        return ofFirst.apply(rows);
    }

    /** Returns the notice for a column, whose name is in quotes, that the rest of the files could show otherwise. */
    public static Diagnostic notice(String column, String difference) {
        return Diagnostic.of(
                "Column " + column + " has the type of the first rows, since head reads no more. A full read could "
                        + difference + ". To settle it, declare the type with ",
                Remedies.TYPE,
                ".");
    }
}
