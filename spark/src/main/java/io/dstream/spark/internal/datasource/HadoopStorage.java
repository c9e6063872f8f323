package io.dstream.spark.internal.datasource;

import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.internal.codec.RandomBytes;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** The file systems that Spark is set up for. It travels to the executors. */
public record HadoopStorage(Broadcast<SerializableConfiguration> configuration) implements Serializable {
    static final String EXTENSION = ".dstream";

    public static HadoopStorage of(CaseInsensitiveStringMap options) {
        SparkSession session = SparkSession.active();
        Configuration hadoop = session.sessionState().newHadoopConf();
        options.asCaseSensitiveMap().forEach(hadoop::set);
        return new HadoopStorage(JavaSparkContext.fromSparkContext(session.sparkContext())
                .broadcast(new SerializableConfiguration(hadoop)));
    }

    /** The format has its own checksums, and Hadoop's, in files of their own, go stale when another program writes. */
    FileSystem at(Path path) throws IOException {
        FileSystem system = path.getFileSystem(configuration.value().value());
        return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
    }

    /** Returns the files that some paths stand for, in order. Each must stand for at least one. */
    public List<FileStatus> tables(List<String> paths) {
        List<FileStatus> files = new ArrayList<>();
        for (String text : paths) {
            int before = files.size();
            try {
                for (FileStatus match : matches(new Path(text))) {
                    files.addAll(match.isDirectory() ? tablesIn(match.getPath()) : List.of(match));
                }
                if (files.size() == before) {
                    throw new IOException("there is no " + EXTENSION + " file there");
                }
            } catch (IOException failure) {
                throw ResourceException.unreadable(text, failure);
            }
        }
        return files;
    }

    private List<FileStatus> matches(Path path) throws IOException {
        FileSystem system = at(path);
        return system.exists(path) ? List.of(system.getFileStatus(path)) : visible(system.globStatus(path));
    }

    /** Returns the tables in a folder, by name. */
    List<FileStatus> tablesIn(Path folder) throws IOException {
        List<FileStatus> entries = visible(at(folder).listStatus(folder));
        for (FileStatus entry : entries) {
            if (entry.isDirectory()) {
                throw new IOException(
                        "it holds the folder " + Messages.quote(entry.getPath().getName())
                                + ", but the dstream format takes only a folder of files");
            }
        }
        return entries.stream()
                .filter(entry -> entry.getPath().getName().endsWith(EXTENSION))
                .toList();
    }

    private static List<FileStatus> visible(FileStatus @Nullable [] entries) {
        return Stream.ofNullable(entries)
                .flatMap(Arrays::stream)
                .filter(entry -> "_.".indexOf(entry.getPath().getName().charAt(0)) < 0)
                .sorted(Comparator.comparing(FileStatus::getPath))
                .toList();
    }

    public Schema schemaOf(Path table) {
        try (TableFile file = open(table)) {
            return file.schema();
        }
    }

    TableFile open(Path path) {
        try {
            FileSystem system = at(path);
            long size = system.getFileStatus(path).getLen();
            return TableFile.open(new StreamBytes(system.open(path), size), path.toString());
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    private record StreamBytes(FSDataInputStream stream, long size) implements RandomBytes {
        @Override
        public void read(long position, byte[] bytes, int start, int length) throws IOException {
            stream.readFully(position, bytes, start, length);
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
