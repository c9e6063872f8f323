package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static io.dstream.sources.csv.Reads.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @Test
    void addressesAreNotIntegersGroupedByPoints() {
        for (String separator : new String[] {",", ";", "\t"}) {
            assertColumn(
                    column(separator, "192.168.100.200", "10.100.200.123"),
                    "string: 192.168.100.200 | 10.100.200.123",
                    "IP addresses");
        }
        assertColumn(column(";", "1.100.200.123", "1.100.200.300"), "int64: 1100200123 | 1100200300");
        assertColumn(column(";", "1.100.200.123", "7"), "int64: 1100200123 | 7");
        assertColumn(column(";", "2.000.000.000"), "int64: 2000000000");
        assertColumn(column(";", "1.100.200.123").type("v", Type.INT64), "int64: 1100200123");
        assertReads("ip\tms\n192.168.100.200\t1.250\n", "ip:string|ms:float64\n192.168.100.200|1.25\n", "IP addresses");
    }

    @Test
    void columnsShareANoticeOnlyIfTheyShareItsReason() {
        assertReads(
                "code,ip\n+44,192.168.100.200\n",
                "code:string|ip:string\n+44|192.168.100.200\n",
                "may be codes",
                "IP addresses");
    }

    @Test
    void theNoticeOfGroupsInAFileWithCommasNamesThePoints() {
        assertColumn(column(",", "1.234.567"), "string: 1.234.567", "hold points");
    }

    @Test
    void theTypeFitsTheWholeFile() {
        assertColumn(column(",", "3", "-9223372036854775808", "\"7\""), "int64: 3 | -9223372036854775808 | 7");
        assertColumn(column(",", "3", "3", "2.75"), "float64: 3.0 | 3.0 | 2.75");
        assertColumn(column(",", "", "NA", "", "5"), "int64: null | null | null | 5");
        assertColumn(column(",", "true", "FALSE", "null", "True"), "bool: true | false | null | true");
        assertColumn(column(",", "true", "1"), "string: true | 1");
        assertColumn(column(",", "true", "false", "falsey", "tru"), "string: true | false | falsey | tru");
    }

    @Test
    void floatsHaveManySpellings() {
        assertColumn(
                column(",", "1", ".5", "1e3", "1.5E-7", "1E+2", "+2.5", "NaN", "-Inf", "infinity", "-0"),
                "float64: 1.0 | 0.5 | 1000.0 | 1.5e-7 | 100.0 | 2.5 | NaN | -Infinity | Infinity | -0.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0017",
                "-01",
                "00.5",
                "+4917012345",
                "31415926535897932384",
                "14D",
                "12E3",
                "1e999",
                "1e-999",
                "0x1F"
            })
    void textThatANumberWouldDamageStaysText(String code) {
        assertColumn(column(",", "1", "2", code), "string: 1 | 2 | " + code, "\"" + code + "\" (text, line 4)");
        assertColumn(column(",", code, "1.5", "2.5"), "string: " + code + " | 1.5 | 2.5", "line 2");
        assertColumn(column(",", code, code), "string: " + code + " | " + code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$1,200.50", "3,75 €", "12%", "(4.5)", "4.5-", "12 kg", "-£3"})
    void aNumberWithMoreAroundItStaysTextWithANotice(String amount) {
        assertColumn(column(";", amount), "string: " + amount, "is more than a number");
    }

    @Test
    void theTypographicMinusIsAMinus() {
        assertColumn(column(",", "1", "\u22122.25"), "float64: 1.0 | -2.25");
    }

    @Test
    void aLargeIntegerIsNotRoundedAmongFractions() {
        assertColumn(column(",", "9007199254740993", "0.5"), "string: 9007199254740993 | 0.5", "would round");
        assertColumn(column(",", "0.5", "9007199254740993"), "string: 0.5 | 9007199254740993", "would round");
    }

    @Test
    void plusSignsAreSignsOnlyBesideMinusSignsOrFractions() {
        assertColumn(column(",", "1", "+44", "+49"), "string: 1 | +44 | +49", "plus sign");
        assertColumn(column(",", "+4", "0", "-3"), "int64: 4 | 0 | -3");
        assertColumn(column(",", "+4", "0.5"), "float64: 4.0 | 0.5");
    }

    @Test
    void eachColumnHasOneConvention() {
        assertColumn(column(",", "7", "\"1,234\"", "\"1,234.5\""), "float64: 7.0 | 1234.0 | 1234.5");
        assertColumn(column(",", "7", "\"1,234,567\""), "int64: 7 | 1234567");
        assertColumn(column(";", "7", "1.200", "3,75", "1.204,50"), "float64: 7.0 | 1200.0 | 3.75 | 1204.5");
        assertColumn(column("\t", "1\u00a0204,5", "-0,25"), "float64: 1204.5 | -0.25");
        assertColumn(column(";", "1'204.5", "2"), "float64: 1204.5 | 2.0");
        assertColumn(column(";", "3,75", "2.5"), "string: 3,75 | 2.5", "decimal(");
        assertColumn(column(",", "\"3,75\""), "string: 3,75", "decimal(");
    }

    @Test
    void aColumnThatFitsBothFollowsTheOthersEvenIfTheyAreNotRead() {
        Csv commas = Csv.parse("eur;pieces\n3;1.200\n4;2.500\n4,20;7\n");
        Csv points = Csv.parse("usd,pieces\n3,\"1,200\"\n4.2,7\n");

        assertReads(
                commas,
                "eur:float64|pieces:int64\n3.0|1200\n4.0|2500\n4.2|7\n",
                "Column \"pieces\" is read with 1.234 as 1234");
        assertThat(Reads.read(commas, "pieces").table()).isEqualTo("pieces:int64\n1200\n2500\n7\n");
        assertThat(Reads.read(points, "pieces").table()).isEqualTo("pieces:int64\n1200\n7\n");
    }

    @Test
    void withNoOtherEvidenceACommaIsNeverGuessed() {
        assertColumn(column(",", "7", "\"1,234\""), "string: 7 | 1,234", "decimal(");
        assertColumn(column(";", "7", "1,234"), "string: 7 | 1,234", "decimal(");
        assertColumn(column(";", "7", "1.234"), "float64: 7.0 | 1.234", "decimal(");
        assertColumn(column("\t", "7", "1.234"), "float64: 7.0 | 1.234");
        assertColumn(column(",", "7", "1.234"), "float64: 7.0 | 1.234");
    }

    @Test
    void optionsSettleTheConvention() {
        assertColumn(column(",", "7", "\"1,234\"").decimal(','), "float64: 7.0 | 1.234");
        assertColumn(column(";", "7", "1,234").decimal('.'), "int64: 7 | 1234");
        assertColumn(column(";", "7", "1.234").grouping('.'), "int64: 7 | 1234");
        assertColumn(column(";", "1 234", "0,5").grouping(' '), "float64: 1234.0 | 0.5");
        assertFails(column(";", "7").decimal(',').grouping(','), "must differ");
    }

    @Test
    void aDeclaredTypeTakesAnyExactSpelling() {
        assertColumn(
                column(",", "0017", "+5", "3.0", "\" 4 \"", "NA").type("v", Type.UINT8),
                "uint8: 17 | 5 | 3 | 4 | null");
        assertColumn(column(",", "18446744073709551615").type("V", Type.UINT64), "uint64: 18446744073709551615");
        assertColumn(column(",", "0.1", "16777217").type("v", Type.FLOAT32), "float32: 0.1 | 16777216.0");
        assertColumn(column(";", "3", "3,75").type("v", Type.FLOAT64), "float64: 3.0 | 3.75");
        assertColumn(column(";", "1.200", "3,75").type("v", Type.FLOAT64), "float64: 1200.0 | 3.75");
        assertColumn(
                column(",", "1", "0", "TRUE", "t", "F").type("v", Type.BOOL),
                "bool: true | false | true | true | false");
        assertColumn(column(",", "PT1.5S", "5m").type("v", Type.DURATION), "duration: PT1.5S | PT5M");
        assertColumn(column(",", "1", "NA").type("v", Type.STRING), "string: 1 | NA");
    }

    @Test
    void aDeclaredTypeIsNeverChanged() {
        assertFails(
                column(",", "1", "2.5").type("v", Type.INT64),
                "text, line 3, column \"v\": \"2.5\" is not an int64",
                "float64");
        assertFails(column(",", "255", "256").type("v", Type.UINT8), "line 3", "256");
        assertFails(column(",", "-1").type("v", Type.UINT64), "line 2", "-1");
        assertFails(column(",", "1e39").type("v", Type.FLOAT32), "1e39");
        assertFails(column("\t", "1", "1,234").type("v", Type.FLOAT64), "1,234", "decimal(");
    }

    @Test
    void wordsForNullAreTextAmongTextUnlessNamed() {
        assertColumn(column(",", "1", "na", "N/A", "Null", "#n/a", "\\N", "\"\""), "int64: 1" + " | null".repeat(6));
        assertColumn(column(",", "NA", "ZA", "\"NA\""), "string: NA | ZA | NA", "nullText()");
        assertColumn(column(",", "NA", ""), "string: NA | null", "nullText()");
        assertColumn(column(",", "NA", "ZA").nullText("NA"), "string: null | ZA");
        assertColumn(column(",", "1", "-999", "?").nullText("?").nullText("v", "-999"), "int64: 1 | null | null");
        assertColumn(
                column(",", "", "-999", "-998", "NA", "7", "\"-999\"", "").nullText("-999"),
                "int64: null | null | -998 | null | 7 | null | null");
        assertColumn(column(",", "0.5", "9.9e+99", "9.9e+98").nullText("9.9e+99"), "float64: 0.5 | null | 9.9e98");
        assertColumn(
                column(",", "none", "\"none\"", "nine", "\"a \"\"b\"\"\"").nullText("none"),
                "string: null | null | nine | a \"b\"");
        assertColumn(column(",", "2026-01-02", "1900-01-01").nullText("1900-01-01"), "date: 2026-01-02 | null");
    }

    @Test
    void anOddValueIsNamedOnlyIfItsColumnIsUsed() {
        Csv csv = Csv.parse("k,v,w\n1,4.5,1\n2,about 7,2\n3,6,?\n");

        assertThat(Reads.read(csv).notices())
                .singleElement()
                .asString()
                .contains("\"v\"", "\"about 7\" (text, line 3)", "nullText()", "Likewise: w.");
        assertThat(Reads.read(csv, "k").notices()).isEmpty();
    }
}
