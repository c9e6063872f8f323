package io.dstream.sources.internal.union;

import io.dstream.Column;
import io.dstream.RowWork;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.sources.internal.io.FileLists;
import java.nio.file.Path;
import java.util.Arrays;

/** Adds the name of a file to its rows, as the last column of a schema. */
record SourceColumn(Schema schema, Path file, boolean isWanted) implements RowWork {
    @Override
    public Lane newLane() {
        StringColumnBuffer names = new StringColumnBuffer();
        return chunk -> {
            Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
            if (isWanted) {
                FileLists.fillWithName(names, file.toString(), chunk.size());
                columns[columns.length - 1] = names.column();
            }
            return chunk.with(schema, columns);
        };
    }
}
