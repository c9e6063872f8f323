package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Resampling;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResampleTest {
    private static final String READINGS =
            "g,d,v\nb,2026-03-02,2\na,2026-02-10,4\nb,,8\nb,2025-12-31,1\na,2026-02-28,16\n";

    @EveryMode
    void eachGroupGetsItsPeriodsInOrderWithTheEmptyOnes(Mode mode) {
        Resampling months = Resampling.of("d", "1mo").by("g");

        assertRows(mode.csv(READINGS).resample(months, "n = count() + month(d)", "m = median(v)", "f = first(g)"), """
                g,d,n,m,f
                b,2025-12-01,13,1.0,b
                b,2026-01-01,1,,
                b,2026-02-01,2,,
                b,2026-03-01,4,2.0,b
                b,,,8.0,b
                a,2026-02-01,4,10.0,a
                """);
        assertRows(mode.csv(READINGS).resample(months.skipEmpty(), "s = sum(v)").select("s"), "s\n1\n2\n8\n20\n");
    }

    @EveryMode
    void eachSegmentIsResampledByItself(Mode mode) {
        assertRows(
                mode.csv(READINGS).dropNA().segment("g").resample(Resampling.of("d", "1y"), "s = sum(v)"),
                "g,d,s\nb,2026-01-01,2\na,2026-01-01,4\nb,2025-01-01,1\na,2026-01-01,16\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"America/Sao_Paulo", "Europe/Paris", "Pacific/Apia", "America/Havana", "Australia/Lord_Howe"})
    void daysStartWhereTheJdkSaysTheyDo(String zone) {
        LocalDate first = LocalDate.of(2010, 1, 1);
        List<Instant> days = first.datesUntil(first.plusYears(10))
                .map(day -> day.atStartOfDay(ZoneId.of(zone)).toInstant())
                .distinct()
                .toList();

        assertThat(periodsBetween(days.get(0).plusSeconds(5), days.get(days.size() - 1), "1d", zone))
                .isEqualTo(days);
    }

    @Test
    void anHourThatComesTwiceIsTwoPeriodsAndOneThatIsSkippedIsNone() {
        Instant first = Instant.parse("2026-03-01T00:00:00Z");
        List<Instant> hours = Stream.iterate(first, hour -> hour.plus(Duration.ofHours(1)))
                .limit(24 * 260)
                .toList();

        assertThat(periodsBetween(first, hours.get(hours.size() - 1), "1h", "Europe/Paris"))
                .isEqualTo(hours);
    }

    private static List<Object> periodsBetween(Instant first, Instant last, String every, String zone) {
        Column starts = Pipeline.from(
                        DataFrame.builder().add("t", Type.INSTANT, last, first).build())
                .resample(Resampling.of("t", every).zone(zone), "n = count()")
                .getCol("t");
        return IntStream.range(0, starts.size()).mapToObj(starts::getObject).toList();
    }

    @EveryMode
    void aDayOfInstantsNeedsAZone(Mode mode) {
        assertThatThrownBy(() -> mode.csv("t\n2026-01-01T00:00:00Z\n")
                        .resample(Resampling.of("t", "1d"), "n = count()")
                        .schema())
                .hasMessageContaining("zone(\"UTC\")");
        assertThatThrownBy(() -> mode.csv(READINGS)
                        .resample(Resampling.of("v", "1d"), "n = count()")
                        .schema())
                .hasMessageContaining("needs dates or times");
    }

    @EveryMode
    void itKeepsTheContract(Mode mode) {
        Contract.checkStep(
                mode,
                mode.csv(READINGS).memCopy(),
                table -> table.resample(Resampling.of("d", "1w").by("g"), "s = sum(v)"));
    }
}
