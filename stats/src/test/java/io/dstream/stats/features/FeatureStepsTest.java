package io.dstream.stats.features;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.stats.features.DateParts.Part;
import io.dstream.stats.features.Pairs.Kind;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeatureStepsTest {
    @EveryMode
    void pairsOfEveryKind(Mode mode) {
        Pairs pairs = new Pairs(List.of("a", "b"), List.of(Kind.values()));

        assertRows(mode.csv("a,b\n3,4\n5,0\n,1\n").then(pairs), """
                a,b,a_times_b,a_over_b,a_plus_b,a_minus_b,a_absdiff_b,a_min_b,a_max_b
                3,4,12,0.75,7,-1,1,3,4
                5,0,0,Infinity,5,5,5,0,5
                ,1,,,,,,,
                """);
    }

    @EveryMode
    void pairsComeInTheOrderOfTheColumns(Mode mode) {
        assertRows(mode.csv("a,b,c\n1,2.5,4\n").then(Pairs.of(Kind.DIFFERENCE, "c", "a,b")), """
                a,b,c,c_minus_a,c_minus_b,a_minus_b
                1,2.5,4,3,1.5,-1.5
                """);
    }

    @EveryMode
    void polyGivesEachProductOnce(Mode mode) {
        Pipeline input = mode.csv("a,b\n2,3\n-1,\n");

        assertRows(input.then(Poly.of(3, "a", "b")).drop("a", "b"), """
                a_pow2,a_times_b,b_pow2,a_pow3,a_pow2_times_b,a_times_b_pow2,b_pow3
                4.0,6.0,9.0,8.0,12.0,18.0,27.0
                1.0,,,-1.0,,,
                """);
        assertThat(input.then(Poly.of(3, "a", "b").powersOnly()).schema().names())
                .containsExactly("a", "b", "a_pow2", "b_pow2", "a_pow3", "b_pow3");
    }

    @EveryMode
    void epochTimeAndInstantAreReadInTheZone(Mode mode) {
        Pipeline input = mode.csv("ms,at\n1767222245000,2025-12-31T23:04:05Z\n");

        for (String column : List.of("ms", "at")) {
            DateParts parts = DateParts.of(column).fromEpoch("ms").inZone("Europe/Paris");
            assertRows(input.then(parts).drop("ms", "at"), """
                    C_year,C_month,C_day,C_weekday,C_hour,C_minute,C_second
                    2026,1,1,4,0,4,5
                    """.replace("C", column));
        }
    }

    @Test
    void calendarPartsAgreeWithJavaTime() {
        List<LocalDate> days =
                LocalDate.of(1963, 1, 1).datesUntil(LocalDate.of(1978, 1, 1)).toList();
        Column stamps = Column.of(
                Type.TIMESTAMP, days.stream().map(day -> day.atTime(23, 59)).toArray());
        Map<Part, TemporalField> oracle = Map.of(
                Part.WEEK, IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                Part.QUARTER, IsoFields.QUARTER_OF_YEAR,
                Part.DAY_OF_YEAR, ChronoField.DAY_OF_YEAR);

        for (Column column : List.of(stamps, Column.of(Type.DATE, days.toArray()))) {
            Pipeline input = Pipeline.from(DataFrame.builder().add("t", column).build());
            oracle.forEach((part, field) -> assertThat(
                            input.then(DateParts.of("t").only(part))
                                    .getColPos(1)
                                    .asLongs()
                                    .toArray())
                    .isEqualTo(
                            days.stream().mapToLong(day -> day.getLong(field)).toArray()));
        }
    }

    @EveryMode
    void stepsKeepTheContract(Mode mode) {
        DataFrame input = Csv.parse("a,b,t\n1,2,2026-01-03\n1,,2026-01-04\n3,4.5,\n4,1,2026-01-05\n")
                .memCopy();

        Contract.checkStep(mode, input, rows -> rows.then(Pairs.of(Kind.MIN, "a", "b")));
        Contract.checkStep(mode, input, rows -> rows.segment("a").then(Poly.of(4, "a", "b")));
        Contract.checkStep(mode, input, rows -> rows.then(DateParts.of("t").only(Part.WEEKEND)));
    }

    @Test
    void whatCannotBeMeantIsRefused() {
        assertRefused(Pairs.of(Kind.SUM, "a", "a"), "two different columns");
        assertRefused(Pairs.of(Kind.SUM, "a", "day"), "pairs needs numbers");
        assertRefused(Poly.of(2, "a"), "Two columns would be called \"a_pow2\"");
        assertRefused(Poly.of(20, "a", "b", "c", "a_pow2"), "more than 10000 columns");
        assertRefused(DateParts.of("a"), "fromEpoch(\"s\") inZone(\"UTC\")");
        assertRefused(DateParts.of("a").fromEpoch("s"), "depend on a zone");
        assertRefused(DateParts.of("day").inZone("UTC"), "Leave out inZone()");
        assertRefused(DateParts.of("day").only(Part.HOUR), "has no hour");
    }

    private static void assertRefused(Step step, String message) {
        Pipeline input = Pipeline.from(Csv.parse("a,b,c,a_pow2,day\n1,2,3,4,2026-01-01\n"));

        assertThatThrownBy(() -> input.then(step).schema()).hasMessageContaining(message);
    }
}
