package io.dstream.spark;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.Arguments;
import io.dstream.expr.UserFunction;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.ChunkFilter;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.window.Over;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import java.util.zip.ZipFile;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two executor JVMs, which have Spark's jars first and get ours only as the bundle that users submit. */
class ClusterIT {
    private static final OnSpark BY_TRIP = OnSpark.by("trip").orderBy("time");
    private static final String HOME = System.getenv("SPARK_HOME");
    private static final String BUNDLE = System.getProperty("bundle");

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Dataset<Row> trips;
    private static Pipeline sorted;

    @BeforeAll
    static void startCluster() throws IOException {
        installSpark();
        String tests = folder.resolve("tests.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", tests, "-C", System.getProperty("testClasses"), "io");
        spark = Sessions.on("local-cluster[2,1,1024]")
                .config("spark.jars", BUNDLE + "," + tests)
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                .config("spark.cores.max", 2)
                .config("spark.shuffle.io.maxRetries", 0)
                .getOrCreate();
        Source rows = Trips.shuffled(140_000).memCopy();
        trips = Sessions.through(spark, rows, folder.resolve("trips.dstream"));
        sorted = Pipeline.from(rows).sort("trip", "time");
    }

    /** The jars on this JVM's class path, less ours, are enough of an installation to start executors from. */
    private static void installSpark() throws IOException {
        Path jars = Path.of(HOME, "jars");
        FileUtil.fullyDelete(jars.toFile());
        Files.createDirectories(jars);
        Files.writeString(Path.of(HOME, "RELEASE"), "");
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        for (int index = 0; index < entries.length; index++) {
            Path entry = Path.of(entries[index]);
            if (Files.isRegularFile(entry) && !holdsOurClasses(entry)) {
                Files.createSymbolicLink(jars.resolve(index + "-" + entry.getFileName()), entry);
            }
        }
    }

    private static boolean holdsOurClasses(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().anyMatch(entry -> entry.getName().startsWith("io/dstream/"));
        }
    }

    @AfterAll
    static void stopCluster() {
        spark.stop();
    }

    private static Pipeline windowedJob(Pipeline rows) {
        return rows.segment("trip").window("deviation = speed - mean(speed)", "next = lead(speed)", "n = row_number()");
    }

    private static void assertEqual(Pipeline fromSpark, Pipeline fromOneMachine) {
        EqualReport report = EqualReport.of(fromSpark.sort("trip"), fromOneMachine.unsegment());
        assertThat(report.equal()).as(report.toString()).isTrue();
    }

    @Test
    void bothJobsGiveTheRowsOfOneMachine() {
        assertThat(spark.version()).isEqualTo(System.getProperty("sparkVersion"));
        assertThat(spark.sparkContext().statusTracker().getExecutorInfos())
                .as("the driver and two executors")
                .hasSize(3);
        assertEqual(SparkSource.of(BY_TRIP.run(trips, Trips::mainJob)), Trips.mainJob(sorted));
        assertEqual(SparkSource.of(BY_TRIP.run(trips, ClusterIT::windowedJob)), windowedJob(sorted));
    }

    @Test
    void usersFunctionsAndAggregatesRunOnTheExecutors() {
        double factor = 1.5;
        long driver = ProcessHandle.current().pid();
        UserFunction scaled = UserFunction.ofDouble("scaled", List.of(Type.FLOAT64), in -> in.getDouble(0) * factor);
        UserFunction isRemote = UserFunction.ofBoolean(
                "is_remote", List.of(Type.INT64), in -> ProcessHandle.current().pid() != driver);
        UserFunction squares = UserFunction.aggregate("squares", List.of(Type.INT64), Type.INT64, 1, new Squares());

        Dataset<Row> own = BY_TRIP.run(
                trips,
                rows -> rows.using(scaled, isRemote, squares)
                        .filter("is_remote(gear)")
                        .segment("trip")
                        .window(Over.rows(3), "recent = squares(gear)")
                        .aggregate("top = max(scaled(speed))", "total = squares(gear)", "busiest = max(recent)"));

        assertEqual(
                SparkSource.of(own),
                sorted.segment("trip")
                        .window(Over.rows(3), "recent = sum(gear * gear)")
                        .aggregate("top = max(speed * 1.5)", "total = sum(gear * gear)", "busiest = max(recent)"));
    }

    private static final class Squares implements Aggregator {
        private static final long serialVersionUID = 1;

        @Override
        public void add(State state, Arguments row) {
            state.addLong(0, row.getLong(0) * row.getLong(0));
        }

        @Override
        public void merge(State state, State later) {
            state.addLong(0, later.getLong(0));
        }

        @Override
        public Long finish(State state) {
            return state.getLong(0);
        }
    }

    @Test
    void theMainJobSurvivesTheDeathOfAnExecutor() throws IOException {
        assertSurvives("main", Trips::mainJob);
    }

    @Test
    void theWindowedJobSurvivesTheDeathOfAnExecutor() throws IOException {
        assertSurvives("windowed", ClusterIT::windowedJob);
    }

    private static void assertSurvives(String name, UnaryOperator<Pipeline> job) throws IOException {
        File marker = folder.resolve(name + ".halted").toFile();
        Path output = folder.resolve(name);
        // By this trip, the task has begun its file.
        ChunkFilter haltOnce = (chunk, kept) -> {
            if (chunk.get("trip").asLongs().get(0) == 1000 && marker.mkdir()) {
                Runtime.getRuntime().halt(1);
            }
        };

        Sessions.save(BY_TRIP.run(trips, rows -> job.apply(rows).filter(haltOnce)), "overwrite", output);

        assertThat(marker).exists();
        assertThat(Sessions.namesIn(output)).hasSize(4).allMatch(file -> file.startsWith("part-"));
        assertEqual(Sessions.parts(output), job.apply(sorted));
    }

    @Test
    void ourFormatsWorkBesideSparksLibraries() {
        String files = folder.toString();
        Source rows = Trips.shuffled(500);

        new JavaSparkContext(spark.sparkContext())
                .parallelize(List.of(files), 1)
                .foreach(ClusterIT::copyThroughFormats);

        assertSameRows(SparkSource.of(spark.read().parquet(files + "/trips.parquet")), rows);
        assertSameRows(Load.from(folder.resolve("copied.dstream")), rows);
    }

    /** Runs on an executor, and reads each file to write the next. */
    private static void copyThroughFormats(String files) {
        Source rows = Trips.shuffled(500);
        for (String extension : List.of("gz", "bz2", "xz", "zst", "lz4")) {
            Path file = Path.of(files, "trips.csv." + extension);
            rows.into(CsvSink.to(file));
            rows = Csv.read(file);
        }
        Path arrow = Path.of(files, "trips.arrow");
        for (ArrowSink sink :
                List.of(ArrowSink.to(arrow).lz4(), ArrowSink.to(arrow).zstd())) {
            rows.into(sink);
            rows = Arrow.read(arrow);
        }
        for (ParquetCodec codec : ParquetCodec.values()) {
            Path file = Path.of(files, codec + ".parquet");
            rows.into(ParquetSink.to(file).codec(codec));
            rows = Parquet.read(file);
        }
        rows.into(JsonlSink.to(Path.of(files, "trips.jsonl")));
        Jsonl.read(Path.of(files, "trips.jsonl")).into(ParquetSink.to(Path.of(files, "trips.parquet")));
        Parquet.read(Path.of(files, "trips.parquet")).into(Save.to(Path.of(files, "copied.dstream")));
    }

    @Test
    void theSampleRunsUnderSparkSubmit() throws IOException, InterruptedException {
        Path input = folder.resolve("readings.dstream");
        Csv.parse("trip,time,speed,gear\n1,3,11,1\n2,1,5,1\n1,1,10,1\n1,2,14,1\n2,2,,1\n2,3,99,0\n2,4,7,2\n")
                .into(Save.to(input));
        Path output = folder.resolve("changes");
        Path log = folder.resolve("submit.log");

        Process submit = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@jvm.options",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        HOME + "/jars/*",
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        "local[2]",
                        "--conf",
                        "spark.ui.enabled=false",
                        "--conf",
                        "spark.driver.host=127.0.0.1",
                        "--class",
                        "io.dstream.spark.sample.SpeedChangesOnSpark",
                        BUNDLE,
                        input.toString(),
                        output.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();

        assertThat(submit.waitFor()).as(Files.readString(log)).isZero();
        assertRows(Sessions.parts(output).sort("trip"), "trip,braking,acceleration\n1,-3,4\n2,2,2\n");
    }
}
