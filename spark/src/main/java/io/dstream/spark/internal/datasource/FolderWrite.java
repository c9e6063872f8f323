package io.dstream.spark.internal.datasource;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/**
 * One job's write into a folder. Each try at a task writes a hidden file of its own, and the driver gives the names of
 * parts to those that Spark accepted.
 */
public final class FolderWrite implements BatchWrite {
    /** The time makes the parts of a later job sort later. */
    private static final Pattern PART = Pattern.compile("part-\\d{13}-[0-9a-f-]{36}-\\d{6,}\\.dstream");

    private final HadoopStorage storage;
    private final Path folder;
    private final Schema schema;
    private final String job = System.currentTimeMillis() + "-" + UUID.randomUUID();
    private final List<Path> replaced = new ArrayList<>();
    private final List<Path> published = new ArrayList<>();

    public record Builder(HadoopStorage storage, Path folder, Schema schema, boolean overwrites)
            implements SupportsTruncate {
        @Override
        public WriteBuilder truncate() {
            return new Builder(storage, folder, schema, true);
        }

        @Override
        public Write build() {
            return new Write() {
                @Override
                public BatchWrite toBatch() {
                    try {
                        return new FolderWrite(Builder.this);
                    } catch (IOException failure) {
                        throw unwritable(folder, failure);
                    }
                }
            };
        }
    }

    private FolderWrite(Builder options) throws IOException {
        this.storage = options.storage();
        FileSystem system = storage.at(options.folder());
        this.folder = system.makeQualified(options.folder());
        this.schema = options.schema();
        if (!system.exists(folder)) {
            return;
        }
        if (!system.getFileStatus(folder).isDirectory()) {
            throw new IOException("it is a file, and Spark writes a folder");
        }
        for (FileStatus table : storage.tablesIn(folder)) {
            if (options.overwrites()) {
                replaced.add(requirePart(table.getPath()));
            } else {
                requireSameColumns(table.getPath());
            }
        }
    }

    /** Any other table can be neither deleted nor left, since it would be read as one of the parts. */
    private static Path requirePart(Path table) throws IOException {
        if (!PART.matcher(table.getName()).matches()) {
            throw new IOException("it holds " + Messages.quote(table.getName())
                    + ", which no Spark job wrote. Move that away, or write to another folder");
        }
        return table;
    }

    private void requireSameColumns(Path table) {
        Schema held = storage.schemaOf(table);
        if (!held.equals(schema)) {
            throw new PlanException("Cannot append " + schema + " to " + Messages.visible(folder.toString())
                    + ", which holds " + held + ". Select and cast the columns to match.");
        }
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        return new PartWriter.Factory(storage, folder, hiddenPrefix(), schema.fields());
    }

    private String hiddenPrefix() {
        return "_" + job + "-";
    }

    /** Deletes old parts only when all new ones are in place, so that no failure loses both. */
    @Override
    public void commit(WriterCommitMessage[] messages) {
        try {
            FileSystem system = storage.at(folder);
            for (int partition = 0; partition < messages.length; partition++) {
                String written = ((PartWriter.Written) messages[partition]).name;
                if (written != null) {
                    publish(system, new Path(folder, written), partition);
                }
            }
            deleteHidden(system);
            published.clear();
            for (Path old : replaced) {
                delete(system, old);
            }
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }

    private void publish(FileSystem system, Path written, int partition) throws IOException {
        Path part =
                new Path(folder, String.format(Locale.ROOT, "part-%s-%06d%s", job, partition, HadoopStorage.EXTENSION));
        published.add(part);
        if (!system.exists(written) || !system.rename(written, part)) {
            throw new IOException("the driver cannot rename " + written.getName()
                    + ". The folder must be the same one on the driver and on every executor");
        }
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
        try {
            FileSystem system = storage.at(folder);
            for (Path part : published) {
                delete(system, part);
            }
            deleteHidden(system);
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }

    /** A task whose executor died could not remove its own file. */
    private void deleteHidden(FileSystem system) throws IOException {
        if (system.exists(folder)) {
            for (FileStatus left :
                    system.listStatus(folder, path -> path.getName().startsWith(hiddenPrefix()))) {
                delete(system, left.getPath());
            }
        }
    }

    static void delete(FileSystem system, Path file) throws IOException {
        if (!system.delete(file, false) && system.exists(file)) {
            throw new IOException(file.getName() + " cannot be deleted");
        }
    }

    static ResourceException unwritable(Path path, IOException cause) {
        return ResourceException.unwritable(path, cause);
    }
}
