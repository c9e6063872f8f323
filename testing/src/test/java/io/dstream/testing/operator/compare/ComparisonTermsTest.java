package io.dstream.testing.operator.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTermsTest {
    private static final EqualOptions EXACT = EqualOptions.defaults();
    private static final List<EqualOptions> PAIRINGS = List.of(EXACT, EXACT.withKey("k"), EXACT.withAnyOrder(true));

    @EveryMode
    void aFaithfulMigrationIsEqualAndSaysWhatItAllowed(Mode mode) {
        Source old = mode.csv("id,day,paid,rate,note\n1,2026-01-05,true,0.1,a\n2,1960-01-01,false,0.7,b\n");
        Source migrated = mode.from(
                Csv.parse("ID,DAY,PAID,rate,NOTE\n2,1960-01-01T00:00:00,0,0.7,x\n1,2026-01-05T00:00:00,1,0.1,y\n")
                        .type("rate", Type.FLOAT32));
        EqualOptions options = EXACT.withKey("ID", "day", "paid", "rate").withIgnored("note");

        assertThat(EqualReport.of(old, migrated, options)).hasToString("""
                The tables are equal: 2 rows.
                  Left:      text (2 rows)
                  Right:     text (2 rows)
                  Paired:    by the key "id", "day", "paid", "rate"
                  Tolerance: none
                  Ignored:   "note"
                  Allowed:   names in another letter case, in "id", "day", "paid"
                  Allowed:   a date and its midnight, in "day"
                  Allowed:   a bool and 0 or 1, in "paid"
                  Allowed:   a float32 and how it prints, in "rate\"""");
        assertThat(EqualReport.of(old, migrated, options.withStrictTypes(true)).schemaDifferences())
                .hasSize(6)
                .contains(
                        "Column \"id\" is called \"ID\" on the right.",
                        "Column \"paid\" is bool on the left and int64 on the right.");
    }

    @Test
    void letterCaseIsNotGuessedBetweenSeveralColumns() {
        assertThat(EqualReport.of(Csv.parse("ab,AB\n1,2\n"), Csv.parse("Ab,AB\n1,2\n"))
                        .equal())
                .isTrue();
        assertThat(EqualReport.of(Csv.parse("ab,AB\n1,1\n"), Csv.parse("Ab\n1\n"))
                        .schemaDifferences())
                .hasSize(3);
    }

    @Test
    void textAndPageStateTheirTerms() {
        Source table = Csv.parse("k,x,t,<who>\n1,1.5,2026-01-05T10:00:00,a\n");
        EqualReport report = EqualReport.of(
                table,
                Pipeline.from(table).head(5),
                EXACT.withKey("k")
                        .withTolerance(57)
                        .withRelativeTolerance("x", 1e-9)
                        .withTolerance("t", Duration.ofMillis(1))
                        .withIgnored("<who>"));

        assertThat(report.toString())
                .contains(
                        "text then head",
                        "57 in all but integers; relative 0.000000001 in \"x\"; 0.001 s in \"t\"",
                        "\"<who>\"");
        assertThat(report.toHtml()).contains("text then head", "by the key", "57 in all", "0.001 s", "&lt;who&gt;");
    }

    @EveryMode
    void timesTakeATolerance(Mode mode) {
        Source left = mode.csv("k,t\n1,1969-12-31T23:59:59.9995\n1,2026-01-05T10:00:00\n1,\n");
        Source right = mode.csv("k,t\n1,1970-01-01T00:00:00.000500000\n1,2026-01-05T09:59:59.999000001\n1,\n");

        for (EqualOptions options : PAIRINGS) {
            assertThat(EqualReport.of(left, right, options.withTolerance("t", Duration.ofMillis(1)))
                            .equal())
                    .isTrue();
            assertThat(EqualReport.of(left, right, options.withTolerance(Duration.ofNanos(999_999)))
                            .matchedRows())
                    .isEqualTo(2);
            assertThat(EqualReport.of(left, right, options.withTolerance(5)).matchedRows())
                    .isEqualTo(1);
        }
        assertThatThrownBy(() -> EqualReport.of(left, right, EXACT.withTolerance("t", 1)))
                .hasMessageContaining("as in 1ms");
    }

    @ParameterizedTest
    @CsvSource({
        "4000000001 7, 4000000003.0 7.0, 1",
        "4000000001 7, 4000000003.0 7.000000001, 1",
        "4000000001 7, 4000000001.5 7.0, 2",
        "4000000001 4000000002, 4000000000.5 4000000001.0, 2",
        "4000000001.0 7.5, 4000000003.0 7.5, 2"
    })
    void aGeneralToleranceSparesWholeNumbersBesideIntegers(String one, String other, long matched) {
        Source left = Csv.parse("v\n" + one.replace(' ', '\n'));
        Source right = Csv.parse("v\n" + other.replace(' ', '\n'));
        EqualOptions options = EXACT.withAnyOrder(true).withRelativeTolerance(1e-9);

        assertThat(EqualReport.of(left, right, options).matchedRows()).isEqualTo(matched);
        assertThat(EqualReport.of(right, left, options).matchedRows()).isEqualTo(matched);
        assertThat(EqualReport.of(left, right, EXACT.withRelativeTolerance("v", 1e-9))
                        .equal())
                .isTrue();
    }

    @Test
    void manyNeighbouringIdsStoredAsFloatsStillStream() {
        Pipeline ids = Pipeline.from(DataFrame.builder()
                        .add(
                                "id",
                                LongStream.range(4_000_000_000L, 4_000_100_000L).toArray())
                        .build())
                .with(Settings.defaults().withMemory(1 << 20));
        Pipeline floats = ids.mutate("id = 1.0 * case when id = 4000000005 then id + 2 else id end");

        assertThat(EqualReport.of(ids, floats, EXACT.withAnyOrder(true).withRelativeTolerance(1e-9))
                        .leftOnlyRows())
                .isEqualTo(1);
        assertThat(EqualReport.of(ids, floats, EXACT.withRelativeTolerance(1e-9))
                        .changedRows())
                .isEqualTo(1);
    }

    @EveryMode
    void noiseInOneColumnHidesNeitherTheOthersNorItsOwnLargest(Mode mode) {
        Pipeline left = mode.from(DataFrame.builder()
                        .add("k", LongStream.range(0, 100).toArray())
                        .build())
                .mutate("x = 0.5", "s = 'a'");
        Pipeline right = left.mutate(
                "x = case when k = 70 then 9.5 when k = 80 then null when k = 60 then 3.5 else 0.75 end",
                "s = case when k = 99 then 'b' else s end");

        assertThat(EqualReport.of(left, right, EXACT.withKey("k")).toText(5)).endsWith("""
                  k=70, column "x": 0.5 against 9.5
                  k=80, column "x": 0.5 against null
                  k=60, column "x": 0.5 against 3.5
                  k=0, column "x": 0.5 against 0.75
                  k=99, column "s": "a" against "b\"""".replace("\n", "\n  "));
    }
}
