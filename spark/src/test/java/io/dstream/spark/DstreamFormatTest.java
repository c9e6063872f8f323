package io.dstream.spark;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Source;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DstreamFormatTest {
    private static final SparkSession SPARK = Sessions.local();

    @TempDir
    Path folder;

    private static Dataset<Row> ids(long from, long to) {
        return SPARK.range(from, to, 1, 2).toDF();
    }

    private void assertIds(String lines) {
        assertRows(SparkSource.of(Sessions.load(SPARK, folder)), "id\n" + lines.replace(' ', '\n'));
    }

    @Test
    void aFileIsSplitByBlocksAndReadByColumns() {
        Source rows = Trips.shuffled(140_000).memCopy();
        Dataset<Row> trips = Sessions.through(SPARK, rows, folder.resolve("trips.dstream"));

        assertThat(trips.queryExecution().toRdd().getNumPartitions()).isGreaterThan(1);
        assertSameRows(SparkSource.of(trips), rows);
        assertThat(trips.count()).isEqualTo(140_000);
        assertThat(trips.select("road", "gear").queryExecution().executedPlan().toString())
                .contains("ColumnarToRow", "reads [gear, road]");
    }

    @Test
    void aDatasetKeepsTheContractOfASource() {
        Contract.checkSource(SparkSource.of(ids(0, 5)));
    }

    @Test
    void appendAddsAFileForEachTaskAfterTheOthers() throws IOException {
        Sessions.save(ids(0, 2), "append", folder);
        Sessions.save(ids(2, 4), "append", folder);

        assertIds("0 1 2 3");
        assertThat(Sessions.namesIn(folder)).hasSize(4);
        assertThatThrownBy(() -> Sessions.save(ids(0, 1).toDF("other"), "append", folder))
                .hasMessageContaining("Cannot append");
    }

    @Test
    void overwriteReplacesItsOwnInputAndLeavesOtherFiles() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        Sessions.save(ids(0, 4), "overwrite", folder);

        Sessions.save(Sessions.load(SPARK, folder).where("id > 1"), "overwrite", folder);

        assertIds("2 3");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void overwriteRefusesTablesThatNoJobWrote() {
        Path theirs = folder.resolve("theirs.dstream");
        Csv.parse("id\n7\n").into(Save.to(theirs));

        assertThatThrownBy(() -> Sessions.save(ids(0, 2), "overwrite", folder))
                .hasMessageContaining("no Spark job wrote");
        assertThatThrownBy(() -> Sessions.save(ids(0, 2), "overwrite", theirs)).hasMessageContaining("it is a file");
        assertIds("7");
    }

    @Test
    void aFailedJobLeavesTheFolderAsItWas() throws IOException {
        Sessions.save(ids(0, 2), "overwrite", folder);
        List<String> before = Sessions.namesIn(folder);
        Dataset<Row> failing =
                SPARK.range(0, 8, 1, 4).coalesce(2).selectExpr("if(id = 7, raise_error('late'), id) as id");

        assertThatThrownBy(() -> Sessions.save(failing, "overwrite", folder)).hasMessageContaining("late");

        assertThat(Sessions.namesIn(folder)).isEqualTo(before);
        assertIds("0 1");
    }

    @Test
    void anEmptyTableKeepsItsColumns() {
        Sessions.save(ids(0, 0), "overwrite", folder);

        assertIds("");
    }

    @Test
    void aColumnOfALaterFileIsLeftOutOnlyByAGivenSchema() {
        Csv.parse("id\n1\n").into(Save.to(folder.resolve("a.dstream")));
        Csv.parse("id,more\n2,x\n").into(Save.to(folder.resolve("b.dstream")));

        assertThatThrownBy(() -> Sessions.load(SPARK, folder))
                .hasMessageContaining("b.dstream has the column \"more\"");
        assertThat(SPARK.read()
                        .format("dstream")
                        .schema("id bigint")
                        .load(folder.toString())
                        .count())
                .isEqualTo(2);
    }

    @Test
    void filesThatDoNotFitAreNamed() throws IOException {
        assertThatThrownBy(() -> Sessions.load(SPARK, folder)).hasMessageContaining("there is no .dstream file there");
        Csv.parse("id\n1\n").into(Save.to(folder.resolve("a.dstream")));
        Csv.parse("id\nx\n").into(Save.to(folder.resolve("b.dstream")));
        assertThatThrownBy(() -> Sessions.load(SPARK, folder).count())
                .hasMessageContaining("b.dstream has no column id");
        assertThat(Sessions.load(SPARK, folder.resolve("a*")).count()).isEqualTo(1);
        Files.createDirectory(folder.resolve("year=2026"));
        assertThatThrownBy(() -> Sessions.load(SPARK, folder)).hasMessageContaining("year=2026");
    }
}
