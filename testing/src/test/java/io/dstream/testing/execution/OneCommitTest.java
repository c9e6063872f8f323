package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.internal.exec.Transaction;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Java program's outputs are as safe as the command's. */
class OneCommitTest {
    @TempDir
    Path folder;

    private Pipeline messy(Path badRows) {
        return Pipeline.from(Csv.parse("k,v\n1,300\n2\n").badRows(BadRows.divertTo(badRows)))
                .with(Settings.defaults().withNotices(notice -> {}))
                .sort("k");
    }

    @Test
    void differencesNeverReplaceASideOfTheComparison() throws IOException {
        Path right = Files.writeString(folder.resolve("right.csv"), "k\n2\n");

        assertThatThrownBy(() -> EqualReport.of(
                        Csv.parse("k\n1\n"), Csv.read(right), EqualOptions.defaults(), CsvSink.to(right)))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("would replace the input");
        assertThat(right).hasContent("k\n2\n");
    }

    @Test
    void badRowsWaitForTheEndOfACursorAndGoWithItsFailure() {
        Path bad = folder.resolve("bad.csv");
        try (Dstream rows = messy(bad).mutate("w = cast(v as uint8)").open()) {
            assertThatThrownBy(rows::next).isInstanceOf(DataException.class);
        }
        assertThat(folder).isEmptyDirectory();

        try (Dstream rows = messy(bad).open()) {
            while (rows.next()) {
                assertThat(rows.chunk().size()).isEqualTo(1);
            }
            assertThat(bad).hasContent("k,v\n2\n");
        }
    }

    @Test
    void whenTheLastOutputCannotTakeItsNameTheOthersAreTakenBack() throws IOException {
        Path replaced = Files.writeString(folder.resolve("replaced.csv"), "old");
        Path days = folder.resolve("days");
        Path blocked = folder.resolve("blocked.csv");
        PartitionedSink byKey = PartitionedSink.to(days, List.of("k"), "csv", CsvSink::to);
        Csv.parse("k,v\n0,0\n").into(byKey);

        try (Transaction job = Transaction.ofManyRuns()) {
            job.during(() -> messy(folder.resolve("new.csv")).into(CsvSink.to(replaced))
                    + Csv.parse("k,v\n1,1\n").into(byKey.append())
                    + Csv.parse("k\n1\n").into(CsvSink.to(blocked)));
            Files.createDirectories(blocked.resolve("in the way"));

            assertThatThrownBy(job::commit)
                    .isInstanceOf(ResourceException.class)
                    .hasMessageContaining("blocked.csv");
        }

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("replaced.csv", "days", "blocked.csv");
        assertThat(replaced).hasContent("old");
        assertThat(days.resolve("k=0")).exists();
        assertThat(days.resolve("k=1")).doesNotExist();
    }

    @Test
    void anAppendGivesWayToAChangeThatCameMeanwhile() throws IOException {
        Path file = Files.writeString(folder.resolve("all.csv"), "k\n1\n");

        try (Transaction job = Transaction.ofManyRuns()) {
            job.during(() -> Csv.parse("k\n2\n").into(CsvSink.to(file).append()));
            Files.writeString(file, "k\n1\n9\n");

            assertThatThrownBy(job::commit).hasMessageContaining("changed while rows were being added");
        }

        assertThat(file).hasContent("k\n1\n9\n");
    }
}
