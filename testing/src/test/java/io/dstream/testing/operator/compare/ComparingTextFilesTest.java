package io.dstream.testing.operator.compare;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparingTextFilesTest {
    private static final EqualOptions EXACT = EqualOptions.defaults();
    private static final EqualOptions BY_KEY = EXACT.withKey("k");

    /** Returns a file with a key, and a row for each cell of a text that has an ampersand between them. */
    private static String file(String cells) {
        String[] values = cells.split("&", -1);
        return IntStream.range(0, values.length)
                .mapToObj(row -> row + ";" + values[row] + "\n")
                .collect(Collectors.joining("", "k;v\n", ""));
    }

    private static void assertOneRowDiffers(Source one, Source other, EqualOptions options) {
        for (EqualOptions pairing :
                List.of(options, options.withKey("k"), options.withKey("v"), options.withAnyOrder(true))) {
            for (EqualReport report :
                    List.of(EqualReport.of(one, other, pairing), EqualReport.of(other, one, pairing))) {
                assertThat(report.matchedRows()).as(report::toString).isEqualTo(report.leftRows() - 1);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10&20&30                         | 10&20&tbd
            10&20&30                         | 10.0&20.00&tbd
            1.5&NA&&4                        | 1.50&NA&NULL&tbd
            1067&12345&54321                 | 01067&12345&54321
            44&1&2                           | +44&1&2
            +44&+1&-2                        | +44&+1&x
            3,75&1.204,50&7                  | 3,75&1.204,50&tbd
            3.75&1204.5&7                    | 3,75&1.204,50&tbd
            1.234&2.500&7,5                  | 1.234&2.500&7.500
            1,234&2,500&7,5                  | 1,234&2,500&7,600
            04/09/2021&05/09/2021&23/09/2021 | 04/09/2021&05/09/2021&06/09/2021
            2021-09-04&2021-09-23&2021-09-05 | 04.09.2021&23.09.2021&soon
            2021-09-04&2021-09-05&2021-09-06 | 2021-09-04 00:00&2021-09-05 00:00&soon
            true&FALSE&true                  | TRUE&false&maybe
            1&0&1                            | true&false&maybe
            9007199254740992.0&1.5&2         | 9007199254740993&1.5&2
            0.10000000000000001&2.5&3.5      | 0.10000000000000001&2.5&3.500000000000000000001
            1&2&3                            | 1&2&12345678901234567890123
            1.234e59&5&7                     | 1234e56&5&7
            NA&NA&NA                         | NA&NA&4
            NULL& &NA                        | NULL& &2021-09-04
            1.5&tbd&2.5&3&4                  | 1.50&tbd&2.50&3.0&5
            1.5&2.5&NA&3.5&pending           | 1,50&2,50&&3,50&unknown
            1&2&9007199254740993&tbd&4       | 1.0&2.0&9007199254740993&tbd&4.5
            true&false&true&maybe            | 1&0&1&?
            2021-09-04&2021-09-23&soon       | 04.09.2021 00:00&23.09.2021 00:00&later
            """)
    void oneOddCellIsOneDifference(String cells, String others) {
        Csv one = Csv.parse(file(cells));
        Csv other = Csv.parse(file(others));

        assertOneRowDiffers(one, other, EXACT);
        assertOneRowDiffers(
                Pipeline.from(one).filter("k >= 0"),
                Pipeline.from(other).rename("v", "V").sort("k"),
                EXACT);
    }

    @EveryMode
    void thatHoldsBesideATableWithTypesOfItsOwn(Mode mode) {
        Source odd = mode.csv(file("3,75&NA&1.204,5&tbd"));

        assertOneRowDiffers(odd, Csv.parse(file("3.75&&1204.5&7")).memCopy(), EXACT);
        assertOneRowDiffers(
                odd,
                Csv.parse(file("3.75&&1204.5&7")).type("v", Type.decimal(9, 2)).memCopy(),
                EXACT);
        assertOneRowDiffers(
                mode.csv(file("1.10&NA&1.1")),
                Csv.parse(file("1.10&NA&1.10")).allText().memCopy(),
                EXACT);
    }

    @EveryMode
    void anOddKeyIsARowOnEachSide(Mode mode) {
        Source differences =
                Differences.of(mode.csv("k,v\n10,a\n2,b\n9,c\n,d\n"), mode.csv("k,v\n10,a\n9,C\n,d\nA2,b\n"), BY_KEY);

        assertRows(differences, "k,change,column,left,right\n2,left_only,,,\n9,changed,v,c,C\nA2,right_only,,,\n");
        Contract.checkSource(differences);
    }

    @EveryMode
    void aKeyOfNothingButWordsForNullIsNullBesideNumbers(Mode mode) {
        assertRows(
                Differences.of(mode.csv("k,v\nNA,a\n"), mode.csv("k,v\n7,b\nNA,c\n"), BY_KEY),
                "k,change,column,left,right\n7,right_only,,,\n,changed,v,a,c\n");
    }

    @EveryMode
    void toleranceHoldsAmongOddCells(Mode mode) {
        for (EqualOptions options :
                List.of(EXACT, BY_KEY, EXACT.withAnyOrder(true).withIgnored("k"))) {
            Source odd = mode.csv(file("1.51&2.49&tbd&4.5"));
            EqualOptions loose = options.withTolerance(0.01);

            assertThat(EqualReport.of(mode.csv(file("1.5&2.5&3.5&4.5")), odd, loose)
                            .matchedRows())
                    .isEqualTo(3);
            assertThat(EqualReport.of(mode.csv(file("1.5&2.5&tbd&x")), odd, loose)
                            .matchedRows())
                    .isEqualTo(3);
            assertThat(EqualReport.of(mode.csv(file("1.0&4.0&9.0")), mode.csv(file("1&5&x")), options.withTolerance(1))
                            .matchedRows())
                    .isEqualTo(1);
        }
    }

    @EveryMode
    void strictTypesAreThoseOfTheWholeFile(Mode mode) {
        String late = file("1&".repeat(30) + "x");

        assertThat(EqualReport.of(mode.csv(late), Csv.parse(late).type("v", Type.STRING), EXACT.withStrictTypes(true))
                        .equal())
                .isTrue();
    }

    @EveryMode
    void aColumnWhoseValuesComeLateStillEqualsTheirText(Mode mode) {
        String late = "a,b\n" + "1,\n".repeat(30) + "1,7\n";

        assertThat(EqualReport.of(mode.csv(late), Csv.parse(late).allText().memCopy())
                        .equal())
                .isTrue();
    }

    @Test
    void codesOnBothSidesAreComparedByteForByte() {
        assertOneRowDiffers(Csv.parse(file("250.10&V10&401.9")), Csv.parse(file("250.1&V10&401.9")), EXACT);
    }

    @Test
    void aFloatThatPrintsAsTheIntegerItHasRoundedShowsEveryDigit() {
        Csv ids = Csv.parse(file("123456790"));

        assertThat(EqualReport.of(ids, ids.type("v", Type.FLOAT32)).toString())
                .contains("123456790 against 123456792.0");
    }

    @Test
    void strictTypesCompareTextOnBothSidesByteForByte() {
        assertOneRowDiffers(
                Csv.parse(file("1.50&tbd&2.5")), Csv.parse(file("1.5&tbd&2.5")), EXACT.withStrictTypes(true));
    }

    @Test
    void jsonNumbersKeepTheirPointBesideAFileWithDecimalCommas() {
        Source json = Jsonl.parse("""
                {"k":0,"v":1.234}
                {"k":1,"v":2.5}
                {"k":2,"v":3.5}
                {"k":3,"v":"tbd"}
                """);

        assertOneRowDiffers(json, Csv.parse(file("1,234&2,5&3,5&4")), EXACT);
        assertOneRowDiffers(json, Csv.parse(file("1234&2,5&3,5&tbd")), EXACT);
    }

    private static Jsonl json(String shape, String cells) {
        String[] values = cells.split("&", -1);
        return Jsonl.parse(IntStream.range(0, values.length)
                .mapToObj(row -> "{\"k\":" + row + ",\"v\":" + shape.replace("?", values[row]) + "}\n")
                .collect(Collectors.joining()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"d":"?"}   | 2026-01-06&2026-01-05&2026-01-07 | 2026-01-06&soon&2026-01-07
            [{"n":?},{}] | 10&9&8                           | 10&"tbd"&8
            [?]         | 1.5&null&1067                    | 1.50&null&"01067"
            """)
    void oneOddCellWithinAListOrARecordIsOneDifference(String shape, String cells, String others) {
        assertOneRowDiffers(json(shape, cells), json(shape, others), EXACT);
        assertOneRowDiffers(json(shape, cells), json(shape, others), EXACT.withTolerance(0.01));
    }

    @Test
    void textByItsTypeIsNoNumberWithinARecordEither() {
        Source quoted = json("{\"n\":?}", "1&2").type("v", Type.parse("record<n: string>"));

        assertThat(EqualReport.of(quoted, json("{\"n\":?}", "1&2")).changedRows())
                .isEqualTo(2);
    }

    @EveryMode
    void textOfNothingButSpacesIsNotNull(Mode mode) {
        Pipeline blank = mode.csv("k,v\n1,tea\n2, \n");

        assertRows(
                Differences.of(blank, mode.csv("k,v\n1,tea\n2,\n"), BY_KEY),
                "k,change,column,left,right\n2,changed,v, ,\n");
        assertThat(EqualReport.of(blank, mode.csv("k,v\n1, \n2, \n")).changedRows())
                .isEqualTo(1);
        assertThat(EqualReport.of(blank, mode.csv("k,v\n1,tea\n2,\" \"\n")).equal())
                .isTrue();
        assertThat(EqualReport.of(mode.csv("k, v\n1, tea\n2, \n"), mode.csv("k,v\n1,tea\n2,\n"))
                        .equal())
                .isTrue();
    }

    @EveryMode
    void aSpellingThatShowsLateCountsThoughAnOddCellComesFirst(Mode mode) {
        Source odd = mode.csv(file("soon" + "&04/09/2021".repeat(20) + "&23/09/2021"));

        assertOneRowDiffers(
                odd, Csv.parse(file("2021-09-04&".repeat(21) + "2021-09-23")).memCopy(), EXACT);
    }

    @Test
    void anOrderOfDayAndMonthThatNothingShowsIsNotGuessed() {
        EqualReport report = EqualReport.of(Csv.parse(file("04/09/2021")), Csv.parse(file("2021-09-04")));

        assertThat(report.equal()).isFalse();
    }

    @EveryMode
    void textKeepsItsOuterSpacesButNumbersAndLayoutDoNot(Mode mode) {
        Pipeline clean = mode.csv("k,v\n1,urn\n2,tea\n");
        Pipeline spaced = mode.csv("k,v\n 1 ,urn \n2,tea\n");

        assertRows(
                Differences.of(clean, spaced.sort("v").mutate("w = k").drop("w"), BY_KEY),
                "k,change,column,left,right\n1,changed,v,urn,urn \n");
        assertThat(EqualReport.of(clean, mode.csv("k, v\n1, urn\n2, tea\n")).equal())
                .isTrue();
        assertThat(EqualReport.of(spaced, mode.csv("k,v\n1,\"urn \"\n2,tea\n")).equal())
                .isTrue();
    }

    @EveryMode
    void aJoinCarriesTheSpacesAndTheSpellingOfItsLeftColumns(Mode mode) {
        String text = "k;v;price\n1;urn ;1,5\n2;tea;2,5\n3;cup;tbd\n";
        Pipeline joined = mode.csv(text).join(Csv.parse("k\n1\n2\n3\n"), "k");

        assertThat(EqualReport.of(joined, mode.csv(text), BY_KEY).equal()).isTrue();
        assertThat(EqualReport.of(joined, mode.csv("k,v,price\n1,urn,1.5\n2,tea,2.5\n3,cup,4\n"), BY_KEY)
                        .changedCells())
                .isEqualTo(Map.of("v", 1L, "price", 1L));
    }

    @Test
    void stepsGiveWhatTheyGiveWithoutAComparison() {
        Pipeline job = Pipeline.from(Csv.parse("k,v\n1,urn \n2,urn\n3,tea\n")).filter("v = 'urn'");

        assertThat(EqualReport.of(job, job.memCopy()).toString()).startsWith("The tables are equal: 2 rows.");
    }

    @Test
    void aPipeCanBeOnBothSides() {
        Csv pipe = Csv.read(
                        new ByteArrayInputStream(("v\n" + "a\n".repeat(500_000)).getBytes(StandardCharsets.UTF_8)),
                        "pipe")
                .allText();

        assertThat(EqualReport.of(pipe, pipe, EXACT.withAnyOrder(true)).matchedRows())
                .isEqualTo(500_000);
    }
}
