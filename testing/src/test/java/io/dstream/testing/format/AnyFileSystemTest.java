package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.formats.Formats;
import io.dstream.sinks.chart.Chart;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sources.Globs;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.ObjectStore;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AnyFileSystemTest {
    private static final String OLD = "k,v\n1,1.5\n1,2.5\n2,3.5\n";
    private static final String NEW = "k,v\n1,7.5\n2,8.5\n3,9.5\n";

    @TempDir
    private Path local;

    private Path temp;
    private FileSystem fileSystem = new ObjectStore();

    enum Kind {
        ZIP,
        JIMFS,
        JIMFS_LIKE_WINDOWS,
        STORE
    }

    @BeforeEach
    void makeTemporaryFolder() throws IOException {
        temp = Files.createDirectory(local.resolve("temp"));
    }

    @AfterEach
    void noDraftIsLeft() throws IOException {
        assertThat(temp).isEmptyDirectory();
        try (FileSystem closing = fileSystem;
                Stream<Path> all =
                        Files.walk(closing.getRootDirectories().iterator().next())) {
            assertThat(all.map(Path::toString)).noneMatch(name -> name.contains(".tmp"));
        }
    }

    private Path folder(Kind kind) throws IOException {
        fileSystem = switch (kind) {
            case ZIP -> FileSystems.newFileSystem(local.resolve("a.zip"), Map.of("create", "true"));
            case JIMFS ->
                Jimfs.newFileSystem(Configuration.unix().toBuilder()
                        .setAttributeViews("unix")
                        .build());
            case JIMFS_LIKE_WINDOWS -> Jimfs.newFileSystem(Configuration.windows());
            case STORE -> fileSystem;
        };
        return fileSystem.getPath("data");
    }

    private Pipeline table(String csv) {
        return Pipeline.from(Csv.parse(csv))
                .with(Settings.defaults().withTempDir(temp).withThreads(2));
    }

    private static Source uniform(Source table) {
        return Pipeline.from(table).mutate("k = k * 1.0").select("k", "v");
    }

    private static PartitionedSink partitions(Path folder) {
        return PartitionedSink.to(folder, List.of("k"), "parquet", ParquetSink::to);
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatIsWrittenReadAndReplaced(Kind kind) throws IOException {
        Path folder = folder(kind);
        for (FileFormat format : FileFormat.values()) {
            for (String rows : List.of(OLD, NEW)) {
                table(rows).into(format.sink(folder));

                assertSameRows(uniform(format.source(folder)), uniform(table(rows)));
                assertSameRows(uniform(Formats.read(format.in(folder))), uniform(table(rows)));
            }
        }
    }

    @Test
    void zipFileCanBeReadAsAStream() throws IOException {
        Path archive = local.resolve("b.zip");
        for (String rows : List.of(NEW, OLD)) {
            try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
                table(rows).into(CsvSink.to(zip.getPath("a.csv")));
            }
        }

        try (ZipInputStream entries = new ZipInputStream(Files.newInputStream(archive))) {
            assertThat(entries.getNextEntry().getName()).isEqualTo("a.csv");
            assertThat(entries.readAllBytes()).asString(StandardCharsets.UTF_8).isEqualTo(OLD);
            assertThat(entries.getNextEntry()).isNull();
        }
    }

    @Test
    void zipFileHoldsEveryFormatWhenItIsOpenedAgain() throws IOException {
        Path folder = folder(Kind.ZIP);
        Stream.of(FileFormat.values()).forEach(format -> table(OLD).into(format.sink(folder)));
        for (String rows : List.of(OLD, NEW)) {
            fileSystem.close();
            Path again = folder(Kind.ZIP);
            for (FileFormat format : FileFormat.values()) {
                assertSameRows(uniform(format.source(again)), uniform(table(rows)));
                table(NEW).into(format.sink(again));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void filesAreAppendedToAndChangedInPlace(Kind kind) throws IOException {
        Path folder = folder(kind);
        for (String name : List.of("a.csv", "a.csv.gz", "a.jsonl", "a.dstream")) {
            Path file = folder.resolve(name);
            table("x\n1\n").into(Formats.append(file));
            table("x\n2\n").into(Formats.append(file));
            Pipeline.from(Formats.read(file)).mutate("x = x * 10").into(Formats.write(file));

            assertRows(Formats.read(file), "x\n10\n20\n");
        }
    }

    @ParameterizedTest
    @EnumSource
    void partitionsAreAppendedToReplacedAndOverwritten(Kind kind) throws IOException {
        Path folder = folder(kind);
        table(OLD).into(partitions(folder));
        table("k,v,w\n2,4.5,a\n3,5.5,b\n").into(partitions(folder).append());
        assertRows(Formats.read(folder), "k,v,w\n1,1.5,\n1,2.5,\n2,3.5,\n2,4.5,a\n3,5.5,b\n");

        table("k,v,w\n2,0.5,c\n").into(partitions(folder).replacePartitions());
        assertRows(Formats.read(folder), "k,v,w\n1,1.5,\n1,2.5,\n2,0.5,c\n3,5.5,b\n");

        table("k,v\n4,0.5\n").into(partitions(folder).overwrite());
        table("k,v\n4,1.5\n").into(partitions(folder));
        assertRows(Formats.read(folder), "k,v\n4,1.5\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"ZIP", "JIMFS", "STORE"})
    void globsAndListsFindTheirFiles(Kind kind) throws IOException {
        Path folder = folder(kind);
        table("x\n1\n").into(ParquetSink.to(folder.resolve("a.parquet")));
        table("x\n2\n").into(ParquetSink.to(folder.resolve("more/b.parquet")));
        table("x\n3\n").into(CsvSink.to(folder.resolve("c.csv")));

        assertRows(Parquet.read(Globs.expand(fileSystem, "data/**/*.parquet")), "x\n1\n2\n");
        assertRows(Formats.read(folder.resolve("*.csv")), "x\n3\n");
        assertThatThrownBy(() -> Parquet.read(Globs.expand(fileSystem, "data/**/*.parquet"))
                        .into(ParquetSink.to(folder.resolve("a.parquet"))))
                .hasMessageContaining("is also among the files");
    }

    @ParameterizedTest
    @EnumSource
    void chartsAndBadRowsAreWritten(Kind kind) throws IOException {
        Path folder = folder(kind);
        Chart.line("k", "v").save(table(OLD), folder.resolve("a.svg"));
        Csv.parse("x\n1\nten\n")
                .type("x", Type.INT64)
                .badRows(BadRows.divertTo(folder.resolve("bad.csv")))
                .into(CsvSink.to(folder.resolve("good.csv")));

        assertThat(Files.readString(folder.resolve("a.svg"))).contains("</svg>");
        assertThat(Files.readString(folder.resolve("bad.csv"))).contains("ten");
        assertThat(Files.readString(folder.resolve("good.csv"))).isEqualTo("x\n1\n");
    }

    @ParameterizedTest
    @EnumSource
    void changedInputFailsItsRun(Kind kind) throws IOException {
        Path folder = folder(kind);
        for (FileFormat format : List.of(FileFormat.CSV, FileFormat.PARQUET, FileFormat.SAVED)) {
            table(OLD).into(format.sink(folder));
            try (Dstream rows = format.source(folder).open()) {
                rows.next();
                table(OLD + "5,6.5\n").into(format.sink(folder));

                assertThatThrownBy(() -> {
                            rows.reset();
                            rows.next();
                        })
                        .hasMessageContaining("changed while it was in use");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "PACKED", "BCOLS", "PARQUET_PARTITIONS"})
    void failureAtAnyOneRequestLeavesTheOldOutputOrTheNew(FileFormat format) throws IOException {
        boolean hasSucceeded = false;
        for (int failing = 0; !hasSucceeded; failing++) {
            ObjectStore store = new ObjectStore();
            Path folder = store.getPath("/data");
            table(OLD).into(format.sink(folder));
            Map<String, String> before = store.contents();
            AtomicInteger untilFailure = new AtomicInteger(failing);
            store.failWhen(key -> untilFailure.getAndDecrement() == 0);
            try {
                table(NEW).into(format.sink(folder));
                hasSucceeded = true;
                assertThat(failing).isGreaterThan(2);
            } catch (ResourceException failure) {
                assertThat(failure).hasMessageContaining("the store is away");
                if (!store.contents().equals(before)) {
                    // Only the clearing up can fail once the output has its name.
                    assertSameRows(uniform(format.source(folder)), uniform(table(NEW)));
                }
            }
        }
    }

    @Test
    void oldFileThatCannotBePutBackIsKeptAndNamed() {
        ObjectStore store = new ObjectStore();
        Path file = store.getPath("/a.csv");
        table(OLD).into(CsvSink.to(file));
        store.failWhen("/a.csv"::equals);

        assertThatThrownBy(() -> table(NEW).into(CsvSink.to(file)))
                .hasMessageContaining("What it held is in /.dstream-");
        assertThat(store.contents()).containsValue(OLD);
    }

    @Test
    void appendingSendsNoOldPartition() {
        ObjectStore store = new ObjectStore();
        table(OLD).into(partitions(store.getPath("/t")));
        store.written().clear();

        table("k,v\n3,1.5\n").into(partitions(store.getPath("/t")).append());

        assertThat(store.written()).contains("/t/k=3/part-0.parquet").noneMatch(key -> key.matches(".*k=[12].*"));
    }

    @Test
    void sameNameInTwoZipFilesIsTwoOutputs() throws IOException {
        Path file = folder(Kind.ZIP).resolve("a.csv");
        try (FileSystem other = FileSystems.newFileSystem(local.resolve("b.zip"), Map.of("create", "true"))) {
            Path twin = other.getPath("data/a.csv");
            Csv.parse("x\n1\nten\n")
                    .type("x", Type.INT64)
                    .badRows(BadRows.divertTo(twin))
                    .into(CsvSink.to(file));

            assertThat(Files.readString(twin)).contains("ten");
            assertThat(Files.readString(file)).isEqualTo("x\n1\n");
        }
    }

    @Test
    void replacedFileKeepsItsPermissions() throws IOException {
        Path file = folder(Kind.JIMFS).resolve("a.csv");
        table(OLD).into(CsvSink.to(file));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        table(NEW).into(CsvSink.to(file));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void temporaryFolderMustBeLocal() {
        assertThatThrownBy(() -> Settings.defaults().withTempDir(fileSystem.getPath("/tmp")))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("default file system");
    }

    @Test
    void draftIsMadeInTheTemporaryFolder() {
        Settings missing = Settings.defaults().withTempDir(temp.resolve("missing"));

        assertThatThrownBy(() -> table(OLD).with(missing).into(CsvSink.to(fileSystem.getPath("/a.csv"))))
                .hasMessageContainingAll("/a.csv", "temporary folder", "missing");
        assertThatThrownBy(() -> Chart.line("k", "v").save(table(OLD).with(missing), fileSystem.getPath("/a.svg")))
                .hasMessageContainingAll("/a.svg", "temporary folder", "missing");
    }
}
