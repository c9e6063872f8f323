package io.dstream.sources.inference;

import io.dstream.Monitor;
import io.dstream.sources.Input;
import java.util.List;

/** Says how much of its files a scan of only the first rows looks at to find their types. */
public final class HeadScope {
    /** A pass over so much is not felt. */
    private static final long MOST_BYTES = 8 << 20;

    private HeadScope() {}

    /** Tells whether some inputs are small enough to be surveyed to their ends. */
    public static boolean coversAll(List<Input> inputs) {
        long total = 0;
        for (Input input : inputs) {
            long size = input.size();
            total += size;
            if (size == Monitor.UNKNOWN || total > MOST_BYTES) {
                return false;
            }
        }
        return true;
    }

    /** Returns the notice for a column, whose name is in quotes, that the rest of the files could show otherwise. */
    public static String notice(String column, String difference) {
        return "Column " + column + " has the type of the first rows, since head reads no more. A full read could "
                + difference + ". To settle it, declare the type with --type.";
    }
}
