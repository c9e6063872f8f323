package io.dstream.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.spark.internal.datasource.FileScanBuilder;
import io.dstream.spark.internal.datasource.FolderWrite;
import io.dstream.spark.internal.datasource.HadoopStorage;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The format {@code dstream}, which Spark finds by that name: a file, a folder of files or a pattern. */
public final class DstreamFormat implements TableProvider, DataSourceRegister {
    /** Creates the format, for Spark's service loader. */
    public DstreamFormat() {}

    @Override
    public String shortName() {
        return "dstream";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        HadoopStorage storage = HadoopStorage.of(options);
        List<FileStatus> files = storage.tables(paths(options));
        Schema first = storage.schemaOf(files.get(0).getPath());
        Set<String> names = Set.copyOf(first.names());
        for (FileStatus file : files.subList(1, files.size())) {
            for (String name : storage.schemaOf(file.getPath()).names()) {
                if (!names.contains(name)) {
                    throw new DataException(Diagnostic.of(
                                    Messages.visible(file.getPath().toString()) + " has the column "
                                            + Messages.quote(name)
                                            + ", which the first file lacks. Read the files apart, and use Spark's unionByName; or give a schema.")
                            .inColumn(name)
                            .at(Place.of(file.getPath().toString())));
                }
            }
        }
        return SparkTypes.toSpark(first);
    }

    /** Without this, Spark would infer the schema of a folder that it is about to write. */
    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        if (partitioning.length > 0) {
            throw new PlanException(
                    "The dstream format has no partitionBy or bucketBy. Write one folder for each part.");
        }
        return new SavedTable(SparkTypes.fromSpark(schema), paths(new CaseInsensitiveStringMap(properties)));
    }

    /** Spark gives one path as it is, and several as JSON. */
    private static List<String> paths(CaseInsensitiveStringMap options) {
        List<String> paths = new ArrayList<>();
        try {
            Collections.addAll(
                    paths, new ObjectMapper().readValue(options.getOrDefault("paths", "[]"), String[].class));
        } catch (IOException failure) {
            throw new PlanException("The option \"paths\" is not a JSON array of paths. Give them to load.");
        }
        if (options.containsKey("path")) {
            paths.add(options.get("path"));
        }
        if (paths.isEmpty()) {
            throw new PlanException("The dstream format needs a path. Give it to load or save.");
        }
        return paths;
    }

    private record SavedTable(Schema fields, List<String> paths) implements SupportsRead, SupportsWrite {
        @Override
        public String name() {
            return "dstream " + Messages.list(paths);
        }

        @Override
        @SuppressWarnings("deprecation") // Its successor takes metadata only as JSON.
        public StructType schema() {
            return SparkTypes.toSpark(fields);
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ, TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
            return new FileScanBuilder(HadoopStorage.of(options), paths, fields);
        }

        @Override
        public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
            return new FolderWrite.Builder(HadoopStorage.of(info.options()), new Path(paths.get(0)), fields, false);
        }
    }
}
