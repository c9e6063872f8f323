package io.dstream.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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

        EqualReport report = EqualReport.of(
                SpeedChanges.perTrip(readings),
                expected,
                EqualOptions.defaults().withTolerance(1e-9));

        assertTrue(report.equal(), report::toString);
    }

    @Test
    void theReportSaysWhatAChangeDid() {
        Pipeline capped = Pipeline.from(readings).mutate("speed = least(speed, 48.0)");

        EqualReport report = EqualReport.of(readings, capped);

        assertEquals(Map.of("speed", 1L), report.changedCells());
        assertEquals(List.of(new Difference(4, "speed", "50.0", "48.0")), report.differences());
    }
}
