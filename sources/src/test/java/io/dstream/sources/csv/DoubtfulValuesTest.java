package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.assertReads;
import static io.dstream.sources.csv.Reads.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Settings;
import io.dstream.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoubtfulValuesTest {
    /** Its sample is the first row, and its blocks are a few bytes. */
    private static final Reads.Way PIECEMEAL = new Reads.Way(7, 1, 3, false);

    @Test
    void thousandsAssumedFromOtherColumnsAreNamed() {
        Csv degrees = Csv.parse("lat;price\n52.520;1.203,50\n");

        assertReads(degrees, "lat:int64|price:float64\n52520|1203.5\n", "\"lat\" is read with 1.234 as 1234");
        assertReads(degrees.type("lat", Type.FLOAT64), "lat:float64|price:float64\n52520.0|1203.5\n", "decimal('.')");
        assertReads(degrees.decimal(','), "lat:int64|price:float64\n52520|1203.5\n");
        assertReads("lat\tshare\n52,520\t0.5\n", "lat:int64|share:float64\n52520|0.5\n", "decimal(',')");
        assertReads("n,share\n\"52,520\",0.5\n", "n:int64|share:float64\n52520|0.5\n");
    }

    @Test
    void aDeclaredFloatIsNoticedWhereverItsFirstMarkStands() {
        Csv late = Csv.parse("lat;price\n0;3,5\n52.520;4,5\n").type("lat", Type.FLOAT64);

        assertThat(PIECEMEAL.read(late, Settings.defaults()).notices())
                .singleElement()
                .asString()
                .contains("\"lat\"", "decimal('.')");
    }

    @Test
    void groupsThatMayBeListsAreNamed() {
        assertColumn(column(",", "7", "\"7,250\"", "\"101,102,103\""), "int64: 7 | 7250 | 101102103", "is a list");
        assertColumn(column(";", "205,101,317"), "int64: 205101317", "is a list");
        assertColumn(column(",", "\"101,102,103\"", "\"7,050\""), "int64: 101102103 | 7050");
        assertColumn(column(",", "\"101,102,103\"").grouping(','), "int64: 101102103");
    }

    @Test
    void commasBesideDecimalPointsMayMakePairs() {
        assertReads("d\tshare\n12,10\t1\n7,0\t0.5\n", "d:string|share:float64\n12,10|1.0\n7,0|0.5\n", "may be pairs");
        assertReads("d\tshare\n12,10\t1\n7,05\t0.5\n", "d:float64|share:float64\n12.1|1.0\n7.05|0.5\n");
        assertReads("d;share\n12,10;0.5\n", "d:float64|share:float64\n12.1|0.5\n");
        assertColumn(column("\t", "12,5", "7,0"), "float64: 12.5 | 7.0");
    }

    @Test
    void codesThatANumberMergesAreNamed() {
        assertColumn(
                column(",", "250.1", "401.9", "250.10"),
                "float64: 250.1 | 401.9 | 250.1",
                "\"250.1\" and \"250.10\" (text, line 4)");
        assertColumn(column(",", "2.50", "3.5", "1", "1.0", "1.00"), "float64: 2.5 | 3.5 | 1.0 | 1.0 | 1.0");
        assertColumn(column(",", "250.1", "250.10").type("v", Type.FLOAT64), "float64: 250.1 | 250.1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "?", "..", "\u2014", "None", "withheld"})
    void numbersAmongManyPlaceholdersAreNamed(String word) {
        assertColumn(
                column(",", word, word, "9", word),
                "string: " + String.join(" | ", word, word, "9", word),
                "nullText()");
        assertColumn(column(",", word, word), "string: " + word + " | " + word);
    }

    @Test
    void aNumberBelowASampleOfPlaceholdersIsNamed() {
        Csv late = Csv.parse("k,v\n" + "a,-\n".repeat(300) + "b,2.5\n");

        assertThat(PIECEMEAL.read(late, Settings.defaults()).notices())
                .singleElement()
                .asString()
                .contains("\"v\"", "nullText()");
        assertColumn(column(",", "red", "green", "7"), "string: red | green | 7");
    }

    @Test
    void anAccountantsNegativeIsNotOfferedAsANull() {
        assertColumn(column(",", "1.5", "2.5", "(0.25)"), "string: 1.5 | 2.5 | (0.25)", "parse_number()");
    }

    @Test
    void hashesStayText() {
        assertColumn(column(",", "17", "1234e56"), "string: 17 | 1234e56", "may be codes");
        assertColumn(column(",", "8812345", "82695e3"), "string: 8812345 | 82695e3", "may be codes");
        assertColumn(column(",", "76965", "82695e3"), "float64: 76965.0 | 82695000.0");
        assertColumn(column(",", "12e30", "0.5"), "float64: 1.2e31 | 0.5");
        assertColumn(column(",", "100", "1e6"), "float64: 100.0 | 1000000.0");
    }

    @Test
    void straySpacesAreNamed() {
        Csv stray = column(",", "tea", "urn ", "cup");

        assertColumn(stray, "string: tea | urn | cup", "\"urn \" (text, line 3)");
        assertThat(PIECEMEAL.read(stray, Settings.defaults()).notices())
                .isEqualTo(Reads.read(stray).notices());
        assertColumn(stray.keepSpaces(), "string: tea | urn  | cup");
    }

    @Test
    void spacesThatAreLayoutAreNot() {
        assertColumn(column(", ", "tea"), "string: tea");
        assertColumn(column(",", " tea", "", " urn"), "string: tea | null | urn");
        assertColumn(column(",", "a   ", "é   ", "bcd ", "full"), "string: a | é | bcd | full");
        assertColumn(column(",", "1 ", "2"), "int64: 1 | 2");
    }
}
