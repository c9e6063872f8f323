package io.dstream.transforms.internal.operator.window;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Type;
import java.util.List;

/** Works out columns for each row from the rows of its segment, in one pass, reading as far ahead as it likes. */
public interface WindowFunction {
    /** Returns the types of its results. */
    List<Type> types();

    /** Returns the columns that it reads, which are the only ones in the rows that it is opened on. */
    ColumnSubset reads();

    /** Returns about how many buffers it fills for each chunk, each as large as a column. */
    default long buffers() {
        return 4L * (reads().size() + types().size());
    }

    /**
     * Returns a stream whose last columns are the results, in the order of the rows. It is never reset. It answers for a
     * row only after reading it, and a {@code RowException} from it counts the rows that it has read.
     */
    Dstream open(Dstream rows, Run run);

    /** Tells whether one more column follows the results, which says for how many rows in turn each of them stands. */
    default boolean repeats() {
        return false;
    }
}
