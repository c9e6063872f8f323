package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.Compression;
import io.dstream.sources.Globs;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Listing;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Globs, lists and folders over partitions. */
class ListingTest {
    private static final Csv TABLE =
            Csv.parse("k,v,j\n1,1,7\n1,,8\n2,3,7\n").type("k", Type.STRING).type("v", Type.UINT8);

    @TempDir
    Path root;

    private final List<String> notices = new ArrayList<>();

    private void put(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    private Listing listing(String... names) {
        return Listing.of(Arrays.stream(names).map(name -> root + "/" + name).toArray(String[]::new));
    }

    private Pipeline csv(String... names) {
        Source files = Partitioned.readCsv(listing(names));
        return Pipeline.from(files).with(files.settings().withNotices(notices::add));
    }

    @Test
    void onlyAColumnThatNoFolderFillsIsSaidToBeNull() throws IOException {
        put("c/k=1/a.csv", "k,v,w\n1,1,x\n");
        put("c/k=2/a.csv", "v\n2\n");
        for (String key : List.of("k=1", "k=2")) {
            Path part = Files.createDirectories(root.resolve("p/" + key)).resolve("a.parquet");
            Csv.read(root.resolve("c/" + key + "/a.csv")).into(ParquetSink.to(part));
        }

        for (Source files : List.of(csv("c"), Partitioned.read(listing("p"), Parquet::read))) {
            notices.clear();
            Pipeline table = Pipeline.from(files).with(files.settings().withNotices(notices::add));
            assertRows(table.select("k", "v"), "k,v\n1,1\n2,2\n");
            assertThat(notices).isEmpty();
            table.memCopy();
            assertThat(notices).singleElement().asString().endsWith("lacks w, so its rows are null there.");
        }
    }

    @Test
    void anOutputThatItsGlobGivesIsRefusedHoweverOldItIs() throws IOException {
        requireNoFeedback("csv.gz", files -> Csv.read(files).compression(Compression.GZIP), CsvSink::to);
        requireNoFeedback("jsonl", Jsonl::read, JsonlSink::to);
        requireNoFeedback("parquet", Parquet::read, ParquetSink::to);
        requireNoFeedback("arrow", Arrow::read, ArrowSink::to);
        requireNoFeedback("dstream", Load::from, Save::to);
    }

    private void requireNoFeedback(String extension, Function<List<Path>, Source> reader, Function<Path, Sink> writer)
            throws IOException {
        Path all = root.resolve("all." + extension);
        String glob = root + "/*." + extension;
        TABLE.into(writer.apply(root.resolve("day." + extension)));
        reader.apply(Globs.expand(glob)).into(writer.apply(all));
        Files.setLastModifiedTime(all, FileTime.fromMillis(0));

        for (List<Path> files : List.of(Globs.expand(glob), Listing.of(glob).files())) {
            assertThatThrownBy(() -> reader.apply(files).into(writer.apply(all)))
                    .hasMessageContainingAll("gives", "twice");
        }

        assertThat(reader.apply(List.of(all)).memCopy().numObs()).isEqualTo(3);
    }

    @EveryMode
    void globGivesWhatTheFolderDoes(Mode mode) throws IOException {
        TABLE.into(PartitionedSink.to(root.resolve("c"), List.of("k", "j"), "csv", CsvSink::to));
        TABLE.into(PartitionedSink.to(root.resolve("p"), List.of("k", "j"), "parquet", ParquetSink::to));
        put("c/k=1/j=7/_SUCCESS", "{}");
        put("c/_temporary/0/part-0.csv", "v\n9\n");

        for (String glob : List.of("*/*/*", "**", "k=*")) {
            for (Source files : List.of(csv("c/" + glob), Partitioned.read(listing("p/" + glob), Parquet::read))) {
                assertThat(files.schema()).isEqualTo(TABLE.schema());
                assertSameRows(Pipeline.from(files).with(mode.settings()), TABLE);
                assertRows(Pipeline.from(files).with(mode.settings()).filter("k = '2'"), "k,v,j\n2,3,7\n");
            }
        }
    }

    @Test
    void partOfOurFolderHasItsTypesAndNulls() {
        TABLE.into(PartitionedSink.to(root.resolve("t"), List.of("k", "j"), "csv", CsvSink::to));

        assertRows(csv("t/k=1/*/*.csv"), "k,v,j\n1,1,7\n1,,8\n");
        assertRows(csv("t/k=1"), "v,j\n1,7\n,8\n");
        assertThat(csv("t/k=1").schema().field("v").type()).isEqualTo(Type.UINT8);
    }

    @Test
    void listThatAShellMadeOfAGlobIsReadLikeIt() throws IOException {
        put("t/k=1/a.csv", "v\n1\n");
        put("t/k=1/_SUCCESS", "");
        put("t/_k=2/a.csv", "v\n2\n");
        put("t/k=3/a.csv", "v\n3\n");
        put("t/_temporary/a.csv", "v\n9\n");

        assertRows(csv("t/_temporary/a.csv", "t/k=1/_SUCCESS", "t/k=1/a.csv", "t/k=3/a.csv"), "v,k\n1,1\n3,3\n");
        assertRows(csv("t/_temporary", "t/k=1", "t/k=3"), "v,k\n1,1\n3,3\n");
        assertRows(csv("t/_*/*"), "v,_k\n2,2\n");
        assertThat(listing("t/k=1/a.csv").isPartitioned()).isFalse();
    }

    @Test
    void keysFarAboveAGlobAreNotItsOwn() throws IOException {
        put("run=5/data/a.csv", "v\n1\n");

        assertThat(listing("run=5/data/*.csv").isPartitioned()).isFalse();
        assertRows(csv("*/data/*.csv"), "v,run\n1,5\n");
    }

    @Test
    void fileInNoFolderForAKeyIsNullThere() throws IOException {
        put("t/k=1/a.csv", "v\n1\n");
        put("t/top.csv", "v\n2\n");

        assertRows(csv("t/**/*.csv"), "v,k\n1,1\n2,\n");
        assertThat(notices).first().asString().contains("top.csv lacks k");
    }

    @EveryMode
    void valuesInTheFilesCountAboveTheNamesOfFolders(Mode mode) throws IOException {
        put("t/year=2023/a.csv", "year,v\n2022,1\n2023,2\n");
        put("t/year=2024/a.csv", "v\n3\n");
        Pipeline table = csv("t").with(mode.settings());

        assertRows(table, "year,v\n2022,1\n2023,2\n2024,3\n");
        assertRows(table.filter("year = 2022"), "year,v\n2022,1\n");
        assertRows(table.filter("year = 2024"), "year,v\n2024,3\n");
    }

    @EveryMode
    void fileAddedToOurFolderMayBringAColumn(Mode mode) throws IOException {
        TABLE.into(PartitionedSink.to(root.resolve("c"), List.of("k"), "csv", CsvSink::to));
        TABLE.into(PartitionedSink.to(root.resolve("p"), List.of("k"), "parquet", ParquetSink::to));
        put("c/k=3/new.csv", "w,v\nx,4\n");
        Csv.parse("w,v\nx,4\n")
                .into(ParquetSink.to(
                        Files.createDirectory(root.resolve("p/k=3")).resolve("new.parquet")));

        for (Source folder : List.of(csv("c"), Partitioned.read(root.resolve("p"), Parquet::read))) {
            Pipeline table = Pipeline.from(folder).with(mode.settings());
            assertRows(table.filter("k = '2'"), "k,v,j,w\n2,3,7,\n");
            assertRows(table.filter("k = '3'"), "k,v,j,w\n3,4,,x\n");
        }
        for (Source part : List.of(csv("c/k=[3]"), Partitioned.read(listing("p/k=[3]"), Parquet::read))) {
            assertRows(part, "k,v,j,w\n3,4,,x\n");
            assertThat(part.schema().field("j").type()).isEqualTo(Type.INT64);
        }
    }

    @EveryMode
    void savedFilesInPartitionsKeepTheirSegments(Mode mode) throws IOException {
        for (String day : List.of("1", "2")) {
            Path file = Files.createDirectories(root.resolve("t/day=" + day)).resolve("a.dstream");
            Pipeline.from(Csv.parse("k\n1\n1\n")).segment("k").into(Save.to(file));
        }
        Pipeline table =
                Pipeline.from(Partitioned.read(listing("t/*/*"), Load::from)).with(mode.settings());

        assertRows(table.aggregate("day = max(day)", "n = count()"), "k,day,n\n1,1,2\n1,2,2\n");
    }

    @Test
    void folderSaysWhatDataItLeavesOut() throws IOException {
        put("t/a.csv", "v\n1\n");
        put("t/_2024.csv", "v\n2\n");
        put("t/_schema.json", "{}");
        Files.createSymbolicLink(root.resolve("t/latest.csv"), root.resolve("t/a.csv"));

        assertThat(csv("t").memCopy().numObs()).isOne();
        assertThat(String.join("\n", notices))
                .contains("_2024.csv", "latest.csv")
                .doesNotContain("_schema");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, k=1, Delta",
        ".hoodie/hoodie.properties, 2024/01, Hudi",
        "metadata/v1.metadata.json, data/k=1, Iceberg",
        "_spark_metadata/0, k=1, Spark"
    })
    void tableWithALogIsRefusedHoweverItIsReached(String log, String data, String name) throws IOException {
        String part = "lake/db/t/" + data;
        put("lake/db/t/" + log, "{}");
        put(part + "/a.parquet", "");
        put(part + "/b.parquet", "");
        put("lake/db/plain.csv", "v\n1\n");
        Files.createSymbolicLink(root.resolve("link"), root.resolve(part));

        for (String names : List.of(
                "lake/db/t",
                part,
                "lake",
                "link",
                "**/*.parquet",
                part + "/*",
                part + "/a.parquet " + part + "/b.parquet")) {
            assertThatThrownBy(() -> listing(names.split(" ", -1))).as(names).hasMessageContaining(name);
        }
        assertThatThrownBy(() -> Globs.expand(root + "/lake/**.parquet")).hasMessageContaining(name);
        assertRows(csv("lake/**/*.csv"), "v\n1\n");
        assertThat(listing(part + "/a.parquet").files()).hasSize(1);
    }

    @Test
    void folderCalledMetadataIsNoLog() throws IOException {
        put("t/metadata/about.json", "{}");
        put("t/a.csv", "v\n1\n");

        assertRows(csv("t/*.csv"), "v\n1\n");
    }
}
