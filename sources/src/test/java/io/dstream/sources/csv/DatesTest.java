package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static io.dstream.sources.csv.Reads.column;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2021-09-04|2021-09-23",
                "04/09/2021|23/09/2021",
                "9/4/2021|9/23/2021",
                "04.09.2021|23.09.2021",
                "4-9-2021|23-9-2021",
                "2021/09/04|2021/9/23",
                "4 Sep 2021|23 Sept 2021",
                "04-SEP-2021|23-Sep-2021",
                "September 4, 2021|Sep 23 2021",
                "2021-09-04|23/09/2021"
            })
    void theColumnSettlesTheOrder(String fourth, String twentyThird) {
        assertColumn(column(";", fourth, twentyThird), "date: 2021-09-04 | 2021-09-23");
        assertColumn(column(";", twentyThird, fourth), "date: 2021-09-23 | 2021-09-04");
        assertColumn(
                column(";", fourth + " 1:05 PM", twentyThird + " 00:00:01.5", fourth),
                "timestamp: 2021-09-04T13:05:00 | 2021-09-23T00:00:01.5 | 2021-09-04T00:00:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "04/09/2021 | 05/09/2021",
                "23/09/2021 | 09/23/2021",
                "23/09/21 | 24/09/21",
                "23-Sep-21",
                "2021-09-23 | 04/09/2021"
            })
    void whatItDoesNotSettleStaysText(String values) {
        assertColumn(column(",", values.split(" \\| ", -1)), "string: " + values, "dateFormat(");
    }

    @Test
    void precisionAndOffsetsDecideTheType() {
        assertColumn(
                column(",", "2026-01-01", "9999-12-31 10:00"), "timestamp: 2026-01-01T00:00:00 | 9999-12-31T10:00:00");
        assertColumn(
                column(",", "2026-01-01T10:00:00+02:00", "2026-01-01T00:00:00.123456789Z"),
                "instant(ns): 2026-01-01T08:00:00Z | 2026-01-01T00:00:00.123456789Z");
        assertColumn(
                column(",", "2026-01-01T10:00Z", "2026-01-01T10:00"),
                "string: 2026-01-01T10:00Z | 2026-01-01T10:00",
                "offset");
        assertColumn(
                column(",", "2026-01-01", "2026-01-02", "2026-02-30"),
                "string: 2026-01-01 | 2026-01-02 | 2026-02-30",
                "line 4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dd/MM/yyyy|4/9/2021|date: 2021-09-04",
                "DD/MM/YYYY|04/09/2021|date: 2021-09-04",
                "mm/dd/yy|04/09/70|date: 1970-04-09",
                "%d.%m.%y|04.09.21|date: 2021-09-04",
                "%Y%m%d|20210904|date: 2021-09-04",
                "yyyy-MM|2021-09|date: 2021-09-01",
                "d/M/y|4/9/2021 10:30|timestamp: 2021-09-04T10:30:00",
                "M/d/yy h:mm a|9/4/21 1:05 pm|timestamp: 2021-09-04T13:05:00",
                "%d %B %Y at %H:%M:%S.%f|4 september 2021 at 10:00:00.25|timestamp: 2021-09-04T10:00:00.25",
                "%d/%b/%Y:%H:%M:%S %z|04/Sep/2021:01:00:00 +0200|instant: 2021-09-03T23:00:00Z"
            })
    void aPatternReadsAnySpelling(String pattern, String value, String expected) {
        assertColumn(column(",", value).dateFormat(pattern), expected);
        assertColumn(column(",", "", value).dateFormat("v", pattern), expected.replace(": ", ": null | "));
    }

    @Test
    void aPatternForAllColumnsLeavesTheOthersAlone() {
        assertReads(
                Csv.parse("a,b,c\n20210904,2021-09-04,20210904\n20210905,2021-09-05,7\n")
                        .dateFormat("yyyyMMdd"),
                "a:date|b:date|c:int64\n2021-09-04|2021-09-04|20210904\n2021-09-05|2021-09-05|7\n");
    }

    @Test
    void aPatternForOneColumnMustFit() {
        assertFails(column(",", "04/09/2021", "31/02/2021").dateFormat("v", "dd/MM/yyyy"), "line 3", "31/02/2021");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "dd/MM", "%Q", "yyyy-MM-dd hh:mm", "yyyy{MM", "nonsense"})
    void aPatternThatGivesNoDateIsRefused(String pattern) {
        assertThatThrownBy(() -> column(",").dateFormat(pattern)).isInstanceOf(PlanException.class);
    }

    @Test
    void aDeclaredTypeStillNeedsTheOrderSettled() {
        assertColumn(column(",", "04/09/2021", "23/09/2021").type("v", Type.DATE), "date: 2021-09-04 | 2021-09-23");
        assertColumn(column(",", "2021-09-04 00:00:00").type("v", Type.DATE), "date: 2021-09-04");
        assertFails(column(",", "04/09/2021").type("v", Type.DATE), "line 2", "dateFormat(");
        assertFails(column(",", "2021-09-04 10:00:00").type("v", Type.DATE), "is not a date");
        assertFails(column(",", "2021-09-04T10:00:00").type("v", Type.INSTANT), "is not an instant");
    }
}
