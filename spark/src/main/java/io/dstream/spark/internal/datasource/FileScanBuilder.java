package io.dstream.spark.internal.datasource;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.codec.BlockRange;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.text.Messages;
import io.dstream.spark.internal.convert.BatchPartitionReader;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.spark.internal.convert.TaskSource;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Plans a read of saved files: some of their columns, and a task for each range of blocks. */
public final class FileScanBuilder implements SupportsPushDownRequiredColumns {
    private final HadoopStorage storage;
    private final List<String> paths;
    private final Schema all;
    private Schema read;

    public FileScanBuilder(HadoopStorage storage, List<String> paths, Schema all) {
        this.storage = storage;
        this.paths = paths;
        this.all = all;
        this.read = all;
    }

    /** A record is stored whole, so it is left to Spark to pick its fields. */
    @Override
    public void pruneColumns(StructType required) {
        read = Schema.of(Arrays.stream(required.fieldNames()).map(all::field).toList());
    }

    @Override
    public Scan build() {
        return new FileScan(storage, paths, all, read);
    }

    private record FileScan(HadoopStorage storage, List<String> paths, Schema all, Schema read) implements Scan, Batch {
        @Override
        public StructType readSchema() {
            return SparkTypes.toSpark(read);
        }

        @Override
        public String description() {
            return "dstream " + Messages.list(paths) + " reads " + read.names();
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public InputPartition[] planInputPartitions() {
            List<FileStatus> files = storage.tables(paths);
            long bytes = splitBytes(files.stream().mapToLong(FileStatus::getLen).sum());
            List<InputPartition> splits = new ArrayList<>();
            for (FileStatus status : files) {
                try (TableFile file = storage.open(status.getPath())) {
                    requireColumns(file, status.getPath());
                    file.split(bytes)
                            .forEach(blocks -> splits.add(new Split(status.getPath(), file.fingerprint(), blocks)));
                }
            }
            return splits.toArray(InputPartition[]::new);
        }

        /** Follows the settings that Spark's own formats do. */
        private static long splitBytes(long total) {
            SQLConf conf = SQLConf.get();
            long perCore = total / SparkSession.active().sparkContext().defaultParallelism();
            return Math.min(conf.filesMaxPartitionBytes(), Math.max(conf.filesOpenCostInBytes(), perCore));
        }

        private void requireColumns(TableFile file, Path path) {
            Set<Field> present = Set.copyOf(file.schema().fields());
            for (Field field : all.fields()) {
                if (!present.contains(field)) {
                    throw new DataException(Diagnostic.of(Messages.visible(path.toString()) + " has no column " + field
                                    + ". Read the files apart, and use Spark's unionByName.")
                            .inColumn(field.name())
                            .at(Place.of(path.toString())));
                }
            }
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return new Readers(storage, read.names());
        }
    }

    private record Split(Path file, long fingerprint, BlockRange blocks) implements InputPartition {}

    private record Readers(HadoopStorage storage, List<String> columns) implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            Split split = (Split) partition;
            TableFile file = storage.open(split.file());
            try {
                if (file.fingerprint() != split.fingerprint()) {
                    throw ResourceException.changed(split.file().toString());
                }
                Source blocks = new TaskSource(file.schema(), request -> file.scan(request, split.blocks()));
                return new BatchPartitionReader(blocks, columns, file::close);
            } catch (RuntimeException failure) {
                file.close();
                throw failure;
            }
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("Every partition is read by columns.");
        }
    }
}
