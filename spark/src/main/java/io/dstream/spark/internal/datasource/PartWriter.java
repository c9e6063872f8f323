package io.dstream.spark.internal.datasource;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.codec.TableWriter;
import io.dstream.internal.exec.Driver;
import io.dstream.spark.internal.convert.InternalRowBuffer;
import io.dstream.spark.internal.convert.TaskSource;
import java.io.IOException;
import java.io.OutputStream;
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
    private final InternalRowBuffer rows;
    private @Nullable OutputStream stream;
    private Sink.@Nullable Writer table;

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
        this.rows = new InternalRowBuffer(schema, Request.allColumns(schema));
    }

    @Override
    public void write(InternalRow row) throws IOException {
        rows.add(row);
        if (rows.isFull()) {
            flush();
        }
    }

    private void flush() throws IOException {
        if (!rows.isEmpty()) {
            table().write(rows.chunk());
            rows.clear();
        }
    }

    private Sink.Writer table() throws IOException {
        if (table == null) {
            OutputStream created = storage.at(file).create(file, false);
            stream = created;
            table = Driver.writer(
                    TaskSource.taskSettings(), run -> new TableWriter(schema, run, created, file.toString()));
        }
        return table;
    }

    /** The first task writes even with no rows, so that an empty table keeps its columns. */
    @Override
    public WriterCommitMessage commit() throws IOException {
        flush();
        if (table == null && !isFirst) {
            return new Written(null);
        }
        table().commit();
        close();
        return new Written(file.getName());
    }

    @Override
    public void abort() throws IOException {
        try {
            close();
        } finally {
            FolderWrite.delete(storage.at(file), file);
        }
    }

    @Override
    @SuppressWarnings("try") // They are named only to be closed.
    public void close() throws IOException {
        try (OutputStream openStream = stream;
                Sink.Writer openTable = table) {
            stream = null;
            table = null;
        }
    }
}
