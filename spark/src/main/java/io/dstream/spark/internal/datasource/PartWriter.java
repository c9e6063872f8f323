package io.dstream.spark.internal.datasource;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.codec.TableWriter;
import io.dstream.spark.internal.convert.TaskSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/** One try at one task of a {@link FolderWrite}. */
final class PartWriter implements DataWriter<InternalRow> {
    private final HadoopStorage storage;
    private final Path file;
    private final Schema schema;
    private final boolean isFirst;
    private boolean hasFile;

    record Factory(HadoopStorage storage, Path folder, String prefix, List<Field> fields) implements DataWriterFactory {
        @Override
        public DataWriter<InternalRow> createWriter(int partition, long attempt) {
            return new PartWriter(
                    storage, new Path(folder, prefix + attempt + ".tmp"), Schema.of(fields), partition == 0);
        }
    }

    /** The name of the file of a task that succeeded, if it needed one. Spark's Kryo cannot send a record. */
    static final class Written implements WriterCommitMessage {
        private static final long serialVersionUID = 1;

        final @Nullable String name;

        Written(@Nullable String name) {
            this.name = name;
        }
    }

    private PartWriter(HadoopStorage storage, Path file, Schema schema, boolean isFirst) {
        this.storage = storage;
        this.file = file;
        this.schema = schema;
        this.isFirst = isFirst;
    }

    /** The first task writes even with no rows, so that an empty table keeps its columns. */
    @Override
    public void writeAll(Iterator<InternalRow> rows) throws IOException {
        hasFile = isFirst || rows.hasNext();
        if (hasFile) {
            try (OutputStream stream = storage.at(file).create(file, false)) {
                TaskSource.ofRows(schema, Request.allColumns(schema), rows)
                        .into((columns, run) -> new TableWriter(columns, run, stream, file.toString()));
            }
        }
    }

    @Override
    public void write(InternalRow row) {
        throw new UnsupportedOperationException("Spark gives a task all of its rows at once.");
    }

    @Override
    public WriterCommitMessage commit() {
        return new Written(hasFile ? file.getName() : null);
    }

    @Override
    public void abort() throws IOException {
        FolderWrite.delete(storage.at(file), file);
    }

    @Override
    public void close() {}
}
