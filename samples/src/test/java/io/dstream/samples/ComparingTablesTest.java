package io.dstream.samples;

import static io.dstream.testing.TableAssertions.assertMatchesGolden;
import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sample for test harnesses: checks what a job gives against the table that it should give. */
class ComparingTablesTest {
    private final DataFrame readings = DataFrame.builder()
            .add("trip", new int[] {1, 1, 1, 2, 2})
            .add("speed", new double[] {10.1, 12.3, 11.2, 50.0, 47.5})
            .add("gear", new int[] {1, 2, 2, 4, 4})
            .build();

    @Test
    void theJobGivesTheExpectedTableWithinRounding() {
        Source expected = Csv.parse("""
                trip,braking,acceleration
                1,-1.1,2.2
                2,-2.5,-2.5
                """);

        assertSameRows(
                SpeedChanges.perTrip(readings),
                expected,
                EqualOptions.defaults().withKey("trip").withTolerance(1e-9));
    }

    /** After a change that is meant, -Ddstream.golden.update=true writes the file again. */
    @Test
    void theJobStillGivesItsGoldenFile() {
        Source changes = SpeedChanges.perTrip(Csv.read(Path.of("data/trips.csv")));

        assertMatchesGolden(changes, Path.of("src/test/golden/speed-changes.csv"));
    }

    @Test
    void reconcilingTheExportsListsWhatNeedsALook(@TempDir Path folder) {
        Path table = folder.resolve("differences.csv");
        Path page = folder.resolve("report.html");

        ReconcileExports.main(new String[] {"data/ledger.csv", "data/bank.csv", table.toString(), page.toString()});

        assertRows(Csv.read(table).allText(), """
                invoice,customer,change,column,left,right
                1002,Harbour Freight Co,changed,amount,1250.0,1520.0
                1004,Mill Lane Dairy,changed,customer,Mill Lane Dairy,"Mill Lane Dairy "
                1005,North Quay Fish,left_only,,,
                1007,Tollgate Tyres,changed,paid,2026-03-06,2026-03-09
                1007,Tollgate Tyres,changed,amount,412.8,402.8
                1009,Old Forge Cafe,right_only,,,
                """);
        assertThat(page).content().contains("The tables differ");
    }

    @Test
    void theReportSaysWhatAChangeDid() {
        Pipeline capped = Pipeline.from(readings).mutate("speed = least(speed, 48.0)");

        EqualReport report = EqualReport.of(readings, capped);

        assertEquals(Map.of("speed", 1L), report.changedCells());
        assertEquals(List.of(new Difference(4, "speed", "50.0", "48.0")), report.differences());
    }
}
