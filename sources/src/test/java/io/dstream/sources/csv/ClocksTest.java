package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.column;

import io.dstream.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClocksTest {
    @Test
    void secondsOrTheHalfOfTheDayMakeATime() {
        assertColumn(
                column(",", "9:30:00", "NA", "23:05:00.5", "1:02 PM"), "time: 09:30:00 | null | 23:05:00.5 | 13:02:00");
        assertColumn(column(",", "9:30:00", "0:00:00.123456789"), "time(ns): 09:30:00 | 00:00:00.123456789");
        assertColumn(
                column(",", "9:30:00", "9:45:00", "closed"), "string: 9:30:00 | 9:45:00 | closed", "not a time of day");
    }

    @ParameterizedTest
    @ValueSource(strings = {"9:30", "24:00:00", "36:00:00", "100:00:00", "1:23.45"})
    void whatMayBeADurationStaysText(String value) {
        assertColumn(column(",", "1:05:00", value), "string: 1:05:00 | " + value);
    }

    @Test
    void aDeclaredTypeReadsThem() {
        assertColumn(column(",", "36:00:00", "-0:01:30.5").type("v", Type.DURATION), "duration: PT36H | -PT1M30.5S");
        assertColumn(column(",", "9:30", "24:00").type("v", Type.TIME), "time: 09:30:00 | 00:00:00", "24:00 in it");
    }

    @Test
    void theEndOfADayIsTheNextMidnight() {
        assertColumn(
                column(",", "2026-12-31 24:00", "2026-02-28T24:00:00", "31/01/2026 24:00:00.000"),
                "timestamp: 2027-01-01T00:00:00 | 2026-03-01T00:00:00 | 2026-02-01T00:00:00");
        assertColumn(column(",", "2026-01-01T24:00+01:00"), "instant: 2026-01-01T23:00:00Z");
        assertColumn(column(",", "2026-01-01 24:01"), "string: 2026-01-01 24:01");
    }

    @Test
    void theEndOfTimeIsRead() {
        String end = "9999-12-31 23:59:59.9999999";

        assertColumn(
                column(",", "2026-01-01 10:00:00.0000000", end),
                "timestamp: 2026-01-01T10:00:00 | 9999-12-31T23:59:59.999999");
        assertColumn(column(",", end + " +00:00"), "instant: 9999-12-31T23:59:59.999999Z");
        assertColumn(
                column(",", "2026-01-01 10:00:00.1234567", end),
                "timestamp: 2026-01-01T10:00:00.123456 | 9999-12-31T23:59:59.999999",
                "read to the microsecond");
    }
}
