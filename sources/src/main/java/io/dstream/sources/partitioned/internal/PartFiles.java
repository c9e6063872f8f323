package io.dstream.sources.partitioned.internal;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.spi.Notation;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a partitioned table as one run found them, without their keys. */
public interface PartFiles {
    /** The last column, which holds the path of each row's file. No column of a file has this name. */
    String FILE_COLUMN = "\0file";

    /** Returns the columns of the files, and last the {@link #FILE_COLUMN}. */
    Schema schema();

    /** Tells whether every file is known to have the column at a position. */
    boolean isInEveryFile(int position);

    /** Returns how a column is spelt, if the files are text. */
    default @Nullable Notation notation(String column) {
        return null;
    }

    /** Returns a source of some of the files, or of more. It has the same columns, in any order. */
    Source including(List<Path> files);
}
