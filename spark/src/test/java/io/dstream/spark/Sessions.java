package io.dstream.spark;

import io.dstream.Source;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark on the loopback address, sized for tests. */
public final class Sessions {
    private Sessions() {}

    /** Returns the session that the tests in one JVM share. It ends with the JVM. */
    public static SparkSession local() {
        return on("local[2]").getOrCreate();
    }

    /** Tells whether the Spark under test has at least this version. */
    public static boolean isAtLeast(int major, int minor) {
        String[] parts = System.getProperty("sparkVersion").split("\\.", -1);
        int[] version = {Integer.parseInt(parts[0]), Integer.parseInt(parts[1])};
        return Arrays.compare(version, new int[] {major, minor}) >= 0;
    }

    static SparkSession.Builder on(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 4)
                // Or tables this small would be one partition, and nothing could depend on the cuts.
                .config("spark.sql.adaptive.coalescePartitions.enabled", false)
                .config("spark.sql.files.openCostInBytes", 1)
                .config("spark.sql.timeType.enabled", true)
                .config("spark.sql.session.timeZone", "UTC");
    }

    static Dataset<Row> load(SparkSession spark, Path path) {
        return spark.read().format("dstream").load(path.toString());
    }

    public static Dataset<Row> through(SparkSession spark, Source rows, Path file) {
        rows.into(Save.to(file));
        return load(spark, file);
    }

    public static void save(Dataset<?> rows, String mode, Path folder) {
        rows.write().format("dstream").mode(mode).save(folder.toString());
    }

    static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Reads a folder that Spark wrote, without Spark. */
    public static Pipeline parts(Path folder) throws IOException {
        return Pipeline.from(
                Load.from(namesIn(folder).stream().map(folder::resolve).toList()));
    }
}
