package io.dstream.testing.operator.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.ColumnChanges;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EqualReportTest {
    private static final EqualOptions EXACT = EqualOptions.defaults();

    private static EqualReport cells(Type leftType, Object left, Type rightType, Object right, EqualOptions options) {
        return EqualReport.of(Typed.column(leftType, left), Typed.column(rightType, right), options);
    }

    /** Returns the text of a report without its terms. */
    static String findings(EqualReport report) {
        return report.toString().replaceAll("\n  [A-Z]\\w+: .*", "");
    }

    /** Reads a value as a declared type does, from text such as {@code int8 3}. */
    private static Source cell(String typeAndValue) {
        String[] words = typeAndValue.split(" ", 2);
        Type type = Type.parse(words[0].replace(';', ','));
        return type.isDecimal()
                ? Typed.column(type, new BigDecimal(words[1]))
                : Pipeline.from(Typed.column(Type.STRING, words[1])).convert(Map.of("v", type));
    }

    @EveryMode
    void everyTypeEqualsItselfInAnyChunksAndEveryChangeIsCounted(Mode mode) {
        Pipeline left = mode.from(Typed.everyType("LMH-LL-HM"));

        assertThat(findings(EqualReport.of(left, left))).isEqualTo("The tables are equal: 9 rows.");
        assertThat(EqualReport.of(left, Typed.everyType("LMH-LL-HM").chunkSize(4))
                        .equal())
                .isTrue();

        EqualReport report = EqualReport.of(left, Typed.everyType("LMH-H-LHM").chunkSize(4));
        assertThat(report.equal()).isFalse();
        assertThat(report.changedRows()).isEqualTo(3);
        assertThat(report.changedCells().values()).hasSize(Typed.all().size()).containsOnly(3L);
    }

    @ParameterizedTest
    @CsvSource({
        "int8 -1, int64 -1, true",
        "int64 9007199254740992, int64 9007199254740993, false",
        "int64 -1, uint64 18446744073709551615, false",
        "uint8 255, uint64 255, true",
        "int64 3, float32 3, true",
        "int64 3, float64 3.5, false",
        "int64 0, float64 NaN, false",
        "int64 9007199254740993, float64 9007199254740992, false",
        "int64 9223372036854775807, float64 9223372036854775808, false",
        "int64 -9223372036854775808, float64 -9223372036854775808, true",
        "int64 -9223372036854775808, float64 -1e300, false",
        "uint64 9223372036854775808, float64 9223372036854775808, true",
        "uint64 9223372036854775808, float64 0.5, false",
        "uint64 18446744073709551615, float64 18446744073709551616, false",
        "uint64 18446744073709551615, float64 -1, false",
        "decimal(9;2) 19.9, decimal(30;5) 19.9, true",
        "decimal(9;2) 19.99, decimal(9;1) 199.9, false",
        "decimal(9;2) 19.99, float64 19.99, true",
        "decimal(30;20) 0.10000000000000000001, float64 0.1, false",
        "decimal(9;2) 0, float64 NaN, false",
        "decimal(9;2) 0, float64 -0.0, true",
        "decimal(20;0) 18446744073709551615, uint64 18446744073709551615, true",
        "float32 0.5, float64 0.5, true",
        "float32 0.1, float64 0.1, true",
        "float32 0.1, float64 0.10000000149011612, true",
        "float32 0.1, float64 0.100000001, false",
        "float32 16777216, float64 16777217, false",
        "bool true, int8 1, true",
        "bool false, float64 0, true",
        "bool true, decimal(1;0) 1, true",
        "bool true, int64 2, false",
        "date 1969-12-31, timestamp(ns) 1969-12-31T00:00:00, true",
        "date 9999-12-31, timestamp 9999-12-31T00:00:00, true",
        "date 1969-12-31, timestamp(ns) 1969-12-31T00:00:00.000000001, false",
        "string 2026-01-05, date 2026-01-05, true",
        "string 2026-01-05x, date 2026-01-05, false",
        "float32 NaN, float64 NaN, true",
        "float64 0, float64 -0.0, true",
        "timestamp 1969-12-31T23:59:59.000001, timestamp(ns) 1969-12-31T23:59:59.000001, true",
        "timestamp 1969-12-31T23:59:59.000001, timestamp(ns) 1969-12-31T23:59:59.000001001, false",
        "duration PT1S, duration(ns) PT1S, true",
        "duration PT0.000001S, duration(ns) PT0.000000001S, false"
    })
    void valuesCompareExactlyAcrossTypes(String left, String right, boolean equal) {
        for (EqualOptions options : List.of(EXACT, EXACT.withKey("v"), EXACT.withAnyOrder(true))) {
            assertEitherWayRound(cell(left), cell(right), options, equal);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "timestamp 2026-01-01T00:00:00, instant 2026-01-01T00:00:00Z",
        "date 1970-01-02, int32 1",
        "date 2026-01-01, instant 2026-01-01T00:00:00Z",
        "string 3, int64 3"
    })
    void valuesOfUnlikeKindsDifferAndMakeNoKey(String left, String right) {
        for (EqualOptions options : List.of(EXACT, EXACT.withAnyOrder(true))) {
            assertEitherWayRound(cell(left), cell(right), options, false);
        }
        assertThatThrownBy(() -> EqualReport.of(cell(left), cell(right), EXACT.withKey("v")))
                .hasMessageContaining("as a key it would pair no rows");
    }

    private static void assertEitherWayRound(Source one, Source other, EqualOptions options, boolean equal) {
        assertThat(EqualReport.of(one, other, options).equal()).isEqualTo(equal);
        assertThat(EqualReport.of(other, one, options).equal()).isEqualTo(equal);
    }

    @ParameterizedTest
    @CsvSource({
        "float64 1.01, float64 1.00, 0.01, 0, true",
        "float64 1.0100000000000002, float64 1.00, 0.01, 0, false",
        "float32 1000.01, float32 1000, 0.01, 0, true",
        "float64 1000000000.01, int64 1000000000, 0.01, 0, true",
        "float64 1.005, float64 1, 0.01, 0, true",
        "float64 1.02, float64 1, 0.01, 0, false",
        "float64 0.99, float64 1, 0, 0.01, true",
        "float64 98.9, float64 100, 0, 0.01, false",
        "float64 98.9, float64 100, 2, 0.01, true",
        "float64 -1.7e308, float64 1.7e308, 1, 0.5, false",
        "float64 Inf, float64 1e308, 1, 1, false",
        "float64 Inf, float64 Inf, 1, 1, true",
        "float64 NaN, float64 1, 1, 1, false",
        "int64 1, int8 2, 5, 5, false",
        "int64 9007199254740993, float64 9007199254740992, 0.5, 0, false",
        "uint64 18446744073709551615, float64 -1, 0.5, 0, false"
    })
    void tolerancesApplyToFloatsAsTheyAreWritten(
            String left, String right, double absolute, double relative, boolean equal) {
        EqualOptions options = EXACT.withTolerance(absolute).withRelativeTolerance(relative);

        assertEitherWayRound(cell(left), cell(right), options, equal);
        assertEitherWayRound(cell(left), cell(right), options.withAnyOrder(true), equal);
    }

    @Test
    void aToleranceForOneColumnCoversIntegersAndReplacesTheGeneralOne() {
        Source left = Csv.parse("n,x,y\n9007199254740993,1.0,1.0\n");
        Source right = Csv.parse("n,x,y\n9007199254740995,1.5,1.5\n");

        assertThat(EqualReport.of(left, right, EXACT.withTolerance(5).withTolerance("x", 0.1))
                        .changedCells())
                .containsOnlyKeys("n", "x");
        assertThat(EqualReport.of(left, right, EXACT.withTolerance("n", 2).withRelativeTolerance("y", 0.5))
                        .changedCells())
                .containsOnlyKeys("x");
        assertThat(EqualReport.of(left, right, EXACT.withTolerance("n", 1)).columns())
                .startsWith(new ColumnChanges("n", 1, new BigDecimal(2)));
    }

    @Test
    void decimalsNeverPassThroughADouble() {
        Type wide = Type.decimal(38, 20);
        BigDecimal value = new BigDecimal("123456789012345678.00000000000000000001");
        Source left = Typed.column(wide, value);
        Source right = Typed.column(wide, value.add(new BigDecimal("2e-20")));

        assertEitherWayRound(left, right, EXACT.withTolerance(2e-20), true);
        assertEitherWayRound(left, right, EXACT.withTolerance(1e-20), false);
        assertEitherWayRound(left, Typed.column(Type.INT64, 123456789012345678L), EXACT.withKey("v"), false);
        assertThat(EqualReport.of(left, right).columns())
                .containsExactly(new ColumnChanges("v", 1, new BigDecimal("2e-20")));
    }

    @Test
    void tolerancesReachIntoListsAndRecordsWhoseFieldsMatchByName() {
        Type one = Type.parse("record<n: int8, xs: list<float64>>");
        Type other = Type.parse("record<xs: list<decimal(9,2)>, n: int64>");
        Source left = Typed.column(one, Map.of("n", 1, "xs", List.of(1.0, 2.5)));
        Source near = Typed.column(other, Map.of("n", 1, "xs", List.of(1.01, 2.5)));

        for (EqualOptions options : List.of(EXACT, EXACT.withAnyOrder(true))) {
            EqualOptions loose = options.withTolerance(1);
            assertEitherWayRound(left, Typed.column(other, Map.of("n", 1, "xs", List.of(1, 2.5))), options, true);
            assertEitherWayRound(left, near, options, false);
            assertEitherWayRound(left, near, options.withTolerance(0.01), true);
            assertEitherWayRound(left, Typed.column(other, Map.of("n", 2, "xs", List.of(1, 2.5))), loose, false);
            assertEitherWayRound(left, Typed.column(other, Map.of("n", 1, "xs", List.of(1))), loose, false);
            assertEitherWayRound(left, Typed.column(Type.parse("record<n: int8>"), Map.of("n", 1)), loose, false);
        }
        assertThat(EqualReport.of(left, near).toString()).contains("by up to 0.01");
    }

    @EveryMode
    void rowsInAnotherOrderAreSaidToBe(Mode mode) {
        Pipeline left = mode.csv("k,x\n1,0.5\n2,1.5\n3,2.5\n");
        EqualOptions loose = EXACT.withTolerance(0.1);

        EqualReport report = EqualReport.of(left, Csv.parse("k,x\n3,2.5\n2,1.5\n1,0.5\n"));

        assertThat(report.equal()).isFalse();
        assertThat(report.toString()).contains("The rows are the same, in another order.");
        assertThat(EqualReport.of(left, Csv.parse("k,x\n3,2.6\n2,1.5\n1,0.5\n"), loose)
                        .onlyOrderDiffers())
                .isTrue();
        assertThat(EqualReport.of(left, Csv.parse("k,x\n3,0.5\n2,1.5\n1,2.5\n"), loose)
                        .onlyOrderDiffers())
                .isFalse();
        assertThat(EqualReport.of(left, Csv.parse("k,x\n2,1.5\n1,0.5\n")).onlyOrderDiffers())
                .isFalse();
    }

    @Test
    void thePageKeepsEveryTextAsText() {
        String markup = "<img src=x>&amp;";
        Source left = DataFrame.builder()
                .add("<k>", Type.STRING, markup, markup, "<a>")
                .add("<v>", Type.STRING, markup, "b", "<c>")
                .add("<only>", new int[3])
                .build();
        Source right = DataFrame.builder()
                .add("<k>", Type.STRING, markup, markup)
                .add("<v>", Type.STRING, "<i>\033", "b")
                .build();

        String page = EqualReport.of(left, right, EXACT.withKey("<k>")).toHtml("<l>", "</title>%s");

        assertThat(page)
                .contains("&lt;img src=x&gt;&amp;amp;", "&lt;v&gt;", "&lt;only&gt;", "&lt;c&gt;", "&lt;/title&gt;%s")
                .doesNotContain("<img", "<k>", "<v>", "<only>", "<a>", "<c>", "<i>", "<l>", "\033");
    }

    @Test
    void nullEqualsOnlyNullWhateverTheTypesAndTolerance() {
        EqualOptions loose = EXACT.withTolerance(1);

        assertThat(cells(Type.STRING, null, Type.INT64, null, loose).equal()).isTrue();
        assertThat(cells(Type.FLOAT64, null, Type.FLOAT64, 0, loose).equal()).isFalse();
        assertThat(cells(Type.FLOAT64, Double.NaN, Type.FLOAT64, null, loose).equal())
                .isFalse();
    }

    @Test
    void columnsMatchByNameAndOnlyStrictTypesMindTheirTypeAndOrder() {
        Source left = Csv.parse("a,b\n1,2\n");
        Source right = Csv.parse("b,a\n2.0,1\n");

        assertThat(EqualReport.of(left, right).equal()).isTrue();
        assertThat(findings(EqualReport.of(left, right, EXACT.withStrictTypes(true))))
                .isEqualTo("""
                The tables differ.
                Column "b" is int64 on the left and float64 on the right.
                The order of the columns is a, b on the left and b, a on the right.""");
        assertThat(findings(EqualReport.of(left, Csv.parse("a,c\n1,2\n")))).isEqualTo("""
                The tables differ.
                Column "b" is only on the left.
                Column "c" is only on the right.""");
    }

    @EveryMode
    void countsAreExactAndTheFirstDifferencesComeInOrder(Mode mode) {
        Pipeline left = mode.csv("a,b\n1,x\n2,y\n3,z\n4,w\n5,v\n6,u\n");
        Source right = Csv.parse("a,b\n1,x\n2,Y\n0,Z\n0,w\n").chunkSize(3);

        EqualReport report = EqualReport.of(left, right, EXACT.withKeptDifferences(3));

        assertThat(report.differences())
                .containsExactly(
                        new Difference(2, "b", "\"y\"", "\"Y\""),
                        new Difference(3, "a", "3", "0"),
                        new Difference(3, "b", "\"z\"", "\"Z\""));
        assertThat(findings(report)).isEqualTo("""
                The tables differ.
                Rows: 1 matched, 3 changed, 2 only on the left, 0 only on the right.
                  2 cells changed in "a", by up to 4
                  2 cells changed in "b"
                Examples, largest first in each column, left against right:
                  row 4, column "a": 4 against 0
                  row 2, column "b": "y" against "Y"
                  row 5, only on the left: a=5, b="v\"""");
        assertThat(EqualReport.of(left, right, EXACT.withKeptDifferences(0)).changedRows())
                .isEqualTo(3);
        assertThat(EqualReport.of(left.head(0), left).rightRows()).isEqualTo(6);
        assertThat(EqualReport.of(left.head(5), left).equal()).isFalse();
    }

    @EveryMode
    void boundariesCountOnlyIfAskedFor(Mode mode) {
        Pipeline rows = mode.csv("a,b,c\n1,1,7\n1,1,7\n2,1,8\n2,2,8\n3,3,9\n");
        EqualOptions withSegments = EXACT.withSegments(true);

        assertThat(EqualReport.of(rows.segment("a"), rows.segment("b")).equal()).isTrue();
        assertThat(EqualReport.of(rows.segment("a").head(3, 2), rows.head(3, 2).segment("c"), withSegments)
                        .equal())
                .isTrue();
        assertThat(EqualReport.of(rows, rows.segment("b"), withSegments).changedBoundaries())
                .isEqualTo(2);
        assertThat(findings(EqualReport.of(rows.segment("a"), rows.segment("b"), withSegments)))
                .isEqualTo("The tables differ.\nA segment starts on only one side at 2 rows, first at row 3.");
    }

    @Test
    void invisibleDifferencesAreMadeVisible() {
        assertShown("a ", "a", "\"a \" against \"a\"");
        assertShown("p\u0430y", null, "\"p\u0430y\" (character 2 is U+0430) against null");
        assertShown("", null, "\"\" against null");
        assertShown("null", null, "\"null\" against null");
        assertShown("a\n\033", "a\\n", "\"a\\n\\u001b\" against \"a\\\\n\"");
        assertShown("a\u00a0b", "a b", "\"a\u00a0b\" (character 2 is U+00A0) against \"a b\"");
        assertShown(
                "x".repeat(500) + "1",
                "x".repeat(500) + "2",
                "...\"" + "x".repeat(30) + "1\" against ...\"" + "x".repeat(30) + "2\"");

        assertThat(cells(Type.INT64, 1, Type.STRING, "1", EXACT).toString())
                .endsWith("1 (int64) against \"1\" (string)");
    }

    private static void assertShown(String left, String right, String expected) {
        assertThat(cells(Type.STRING, left, Type.STRING, right, EXACT).toString())
                .endsWith(": " + expected);
    }

    @Test
    void tablesLargerThanTheBudgetCompare() {
        Pipeline left = Pipeline.from(DataFrame.builder()
                        .add("n", LongStream.range(0, 500_000).toArray())
                        .build())
                .with(Settings.defaults().withMemory(1 << 20));

        EqualReport report = EqualReport.of(left, left.mutate("n = -n"));

        assertThat(report.changedCells()).containsExactly(entry("n", 499_999L));
        assertThat(report.differences()).hasSize(10).startsWith(new Difference(2, "n", "1", "-1"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, Double.NaN, Double.POSITIVE_INFINITY})
    void aToleranceThatMakesNoSenseIsRefused(double tolerance) {
        assertThatThrownBy(() -> EXACT.withTolerance(tolerance)).isInstanceOf(PlanException.class);
        assertThatThrownBy(() -> EXACT.withRelativeTolerance(tolerance)).isInstanceOf(PlanException.class);
    }
}
