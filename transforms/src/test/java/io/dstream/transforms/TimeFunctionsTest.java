package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.result;
import static io.dstream.transforms.EveryChunkSize.rows;
import static io.dstream.transforms.EveryChunkSize.values;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class TimeFunctionsTest {
    /** Among them: a change of half an hour, a skipped midnight, a repeated midnight and a skipped day. */
    static final List<String> ZONES = List.of(
            "UTC",
            "-03:30",
            "Europe/Berlin",
            "America/New_York",
            "Australia/Lord_Howe",
            "America/Sao_Paulo",
            "America/Havana",
            "Pacific/Apia",
            "Asia/Kathmandu");

    private static final Map<String, ChronoField> PARTS = Map.of(
            "year", ChronoField.YEAR,
            "month", ChronoField.MONTH_OF_YEAR,
            "day", ChronoField.DAY_OF_MONTH,
            "weekday", ChronoField.DAY_OF_WEEK,
            "hour", ChronoField.HOUR_OF_DAY,
            "minute", ChronoField.MINUTE_OF_HOUR,
            "second", ChronoField.SECOND_OF_MINUTE);

    private final Random random = new Random(11);

    /** Returns instants from 1700 to 2250 in no order, most of them on or near the changes of a zone. */
    private List<Instant> instants(ZoneId zone, TickUnit unit) {
        List<Instant> instants = new ArrayList<>();
        for (int round = 0; round < 150; round++) {
            long second = round % 2 == 0
                    ? random.nextLong(-8_500_000_000L, 8_800_000_000L)
                    : random.nextLong(-1_000_000_000L, 1_800_000_000L);
            Instant any = Instant.ofEpochSecond(second, random.nextInt(1_000_000_000));
            instants.add(unit == TickUnit.MICROS ? any.truncatedTo(MICROS) : any);
            ZoneOffsetTransition change = zone.getRules().nextTransition(any);
            if (change != null) {
                Instant at = change.getInstant();
                Collections.addAll(instants, at, at.minusNanos(1000), at.plusSeconds(random.nextInt(-4000, 4000)));
                instants.add(at.plusSeconds(random.nextInt(-100_000, 100_000)));
            }
        }
        return instants;
    }

    private List<LocalDateTime> timestamps(TickUnit unit) {
        return instants(ZoneOffset.UTC, unit).stream()
                .map(instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC))
                .toList();
    }

    /** Asserts that an expression in x gives what an oracle does for each value, and null for a null. */
    private static <T> void assertAgrees(Type type, List<T> inputs, String expression, Function<T, Object> oracle) {
        List<Object> given = new ArrayList<>(inputs);
        List<Object> expected = new ArrayList<>(inputs.stream().map(oracle).toList());
        given.add(1, null);
        expected.add(1, null);
        DataFrame output = result(frameOf(type, given.toArray()), rows -> rows.mutate("y = " + expression));
        assertThat(values(output, "y")).as("%s of %s", expression, type).containsExactlyElementsOf(expected);
    }

    private static <T> void assertParts(
            Type type, List<T> inputs, String arguments, Function<T, TemporalAccessor> read) {
        PARTS.forEach((name, field) -> {
            if (read.apply(inputs.get(0)).isSupported(field)) {
                assertAgrees(
                        type,
                        inputs,
                        name + arguments,
                        value -> read.apply(value).getLong(field));
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void partsOfLocalValuesAreThoseOfTheJdk(TickUnit unit) {
        List<LocalDateTime> timestamps = timestamps(unit);
        List<LocalDate> dates = random.ints(300)
                .mapToObj(day -> LocalDate.ofEpochDay(day >> (day & 15)))
                .toList();

        assertParts(Type.TIMESTAMP.withUnit(unit), timestamps, "(x)", timestamp -> timestamp);
        assertParts(Type.DATE, dates, "(x)", LocalDate::atStartOfDay);
        assertParts(
                Type.TIME.withUnit(unit),
                timestamps.stream().map(LocalDateTime::toLocalTime).toList(),
                "(x)",
                time -> time);
    }

    @ParameterizedTest
    @FieldSource("ZONES")
    void instantsReadAsTheClocksOfAZoneDo(String name) {
        ZoneId zone = ZoneId.of(name);
        for (TickUnit unit : TickUnit.values()) {
            assertAgrees(
                    Type.INSTANT.withUnit(unit),
                    instants(zone, unit),
                    "to_local(x, '" + name + "')",
                    instant -> LocalDateTime.ofInstant(instant, zone));
        }
        assertParts(
                Type.INSTANT, instants(zone, TickUnit.MICROS), "(x, '" + name + "')", instant -> instant.atZone(zone));
    }

    @ParameterizedTest
    @FieldSource("ZONES")
    void readingsThatAZoneSkipsOrRepeatsGoAsChosen(String name) {
        ZoneId zone = ZoneId.of(name);
        // Reading each instant by the clock of a day before lands some in the gaps.
        List<LocalDateTime> readings = instants(zone, TickUnit.NANOS).stream()
                .map(instant -> LocalDateTime.ofInstant(instant, zone.getRules().getOffset(instant.minus(1, DAYS))))
                .toList();
        Type type = Type.TIMESTAMP.withUnit(TickUnit.NANOS);
        String call = "at_zone(x, '" + name + "', ";

        assertAgrees(
                type,
                readings,
                call + "'later')",
                reading -> reading.atZone(zone).withLaterOffsetAtOverlap().toInstant());
        assertAgrees(type, readings, call + "'earlier')", reading -> {
            ZoneOffsetTransition change = zone.getRules().getTransition(reading);
            return (change != null && change.isGap() ? reading.minus(change.getDuration()) : reading)
                    .atZone(zone)
                    .toInstant();
        });
        assertAgrees(
                type,
                readings,
                call + "'null')",
                reading -> zone.getRules().getTransition(reading) == null
                        ? reading.atZone(zone).toInstant()
                        : null);
    }

    @ParameterizedTest
    @CsvSource({"2026-03-29T02:30:00, skip", "2026-10-25T02:30:00, repeat"})
    void withoutAChoiceSuchAReadingFailsUnlessGuarded(LocalDateTime reading, String verb) {
        DataFrame input = frameOf(Type.TIMESTAMP, LocalDateTime.of(2026, 7, 1, 12, 0), reading);

        assertThat(failure(input, rows -> rows.mutate("y = at_zone(x, 'Europe/Berlin')")))
                .hasMessageContainingAll("row 2", "Europe/Berlin " + verb + " " + reading, "'earlier'");
        assertThat(rows(input, rows -> rows.mutate("x = case when hour(x) != 2 then at_zone(x, 'Europe/Berlin') end")))
                .containsExactly("x", "2026-07-01T10:00:00Z", "null");
    }

    @ParameterizedTest
    @EnumSource
    void localValuesTruncateByTheCalendar(TickUnit unit) {
        Map<String, Function<LocalDate, LocalDate>> periods = Map.of(
                "1d", date -> date,
                "1w", date -> date.with(DayOfWeek.MONDAY),
                "1mo", date -> date.withDayOfMonth(1),
                "3mo", date -> date.with(IsoFields.DAY_OF_QUARTER, 1),
                "10y", date -> LocalDate.of(date.getYear() / 10 * 10, 1, 1));
        Type type = Type.TIMESTAMP.withUnit(unit);
        List<LocalDateTime> timestamps = timestamps(unit);
        List<LocalDate> dates =
                timestamps.stream().map(LocalDateTime::toLocalDate).toList();

        periods.forEach((period, start) -> {
            String call = "truncate(x, '" + period + "')";
            assertAgrees(Type.DATE, dates, call, start::apply);
            assertAgrees(
                    type,
                    timestamps,
                    call,
                    time -> start.apply(time.toLocalDate()).atStartOfDay());
        });
        assertAgrees(
                type,
                timestamps,
                "truncate(x, '15m')",
                time -> time.truncatedTo(HOURS).plusMinutes(time.getMinute() / 15 * 15L));
    }

    @ParameterizedTest
    @FieldSource("ZONES")
    void instantsTruncateByTheClocksOfAZone(String name) {
        ZoneId zone = ZoneId.of(name);
        List<Instant> instants = instants(zone, TickUnit.MICROS);
        String rest = "', '" + name + "')";

        assertAgrees(Type.INSTANT, instants, "truncate(x, '1m')", instant -> instant.truncatedTo(MINUTES));
        assertAgrees(
                Type.INSTANT,
                instants,
                "truncate(x, '1d" + rest,
                instant -> LocalDate.ofInstant(instant, zone).atStartOfDay(zone).toInstant());
        assertAgrees(
                Type.INSTANT,
                instants,
                "truncate(x, '1mo" + rest,
                instant -> LocalDate.ofInstant(instant, zone)
                        .withDayOfMonth(1)
                        .atStartOfDay(zone)
                        .toInstant());
        assertAgrees(Type.INSTANT, instants, "truncate(x, '1h" + rest, instant -> {
            ZonedDateTime time = instant.atZone(zone);
            ZoneOffsetTransition change =
                    zone.getRules().getTransition(time.toLocalDateTime().truncatedTo(HOURS));
            return change != null && change.isGap()
                    ? change.getInstant()
                    : time.truncatedTo(HOURS).toInstant();
        });
    }

    @Test
    void epochsCountFrom1970AndComeBack() {
        List<Instant> instants = instants(ZoneOffset.UTC, TickUnit.MICROS);
        List<Instant> recent = instants.stream()
                .filter(at -> Math.abs(at.getEpochSecond()) < 1L << 32)
                .toList();

        assertAgrees(Type.INSTANT, instants, "epoch(x, 's')", Instant::getEpochSecond);
        assertAgrees(Type.INSTANT, instants, "epoch(x, 'ms')", Instant::toEpochMilli);
        assertAgrees(
                Type.INSTANT,
                instants,
                "epoch(x)",
                at -> EdgeValues.position(at).movePointLeft(9).doubleValue());
        assertAgrees(Type.INSTANT, instants, "from_epoch(epoch(x, 'ns'), 'ns')", at -> at);
        assertAgrees(Type.INSTANT, recent, "from_epoch(epoch(x))", at -> at);
        assertAgrees(
                Type.INT32,
                random.ints(50).asLongStream().boxed().toList(),
                "from_epoch(x, 'ms')",
                Instant::ofEpochMilli);
    }

    @Test
    void whatTheJdkFormatsIsParsed() {
        String pattern = "d MMM yyyy h:mm:ss.SSSSSSSSS a";
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        List<LocalDateTime> timestamps = timestamps(TickUnit.NANOS);
        DataFrame texts =
                frameOf(Type.STRING, timestamps.stream().map(format::format).toArray());

        assertThat(values(result(texts, rows -> rows.mutate("x = parse_timestamp(x, '" + pattern + "')")), "x"))
                .isEqualTo(timestamps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            parse_date(' 23/9/2021', 'dd/MM/yyyy')                      | 2021-09-23
            parse_date('31.12.69', '%d.%m.%y')                          | 1969-12-31
            parse_date('30/02/2021', 'dd/MM/yyyy', 'null')              | null
            parse_timestamp('2021-09-23 10:00 +0200', '%F %H:%M %z')    | 2021-09-23T08:00:00Z
            at_zone(cast('2026-01-01' as date), 'Asia/Tokyo')           | 2025-12-31T15:00:00Z
            seconds(cast('-PT1M0.5S' as duration))                      | -60.5
            seconds(cast('01:00:01' as time))                           | 3601.0
            epoch(cast('1970-01-02' as date), 's')                      | 86400
            from_epoch(-0.25)                                           | 1969-12-31T23:59:59.75Z
            truncate(cast('10:59' as time), '30m')                      | 10:30:00
            year(null)                                                  | null
            """)
    void example(String expression, String expected) {
        assertThat(rows(frameOf(Type.INT64, 1), rows -> rows.mutate("x = " + expression)))
                .containsExactly("x", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hour(x)                                                     | hour(x, 'UTC')
            truncate(x, '1h')                                           | without a time zone
            year(x, 'Mars/Olympus')                                     | No time zone "Mars/Olympus"
            year(to_local(x, 'UTC'), 'UTC')                             | already local
            at_zone(x, 'UTC')                                           | use to_local
            at_zone(to_local(x, 'UTC'), 'UTC', 'first')                 | earlier, later, null
            truncate(x, '0s')                                           | is not a period
            truncate(cast('2026-01-01' as date), '36h')                 | too coarse
            truncate(x - x, '1mo')                                      | has no months
            year(cast('10:00' as time))                                 | needs a date or a timestamp
            epoch(x, 'ns')                                              | beyond the range of int64
            from_epoch(1e18)                                            | beyond the range of instant
            from_epoch(0 / 0)                                           | NaN
            from_epoch(1767225600000000000)                             | beyond the range of instant
            to_local(from_epoch(9223372036854775807, 'ns'), '+01:00')   | beyond the range of timestamp(ns)
            truncate(from_epoch(-9223372036854775807, 'ns'), '1s')      | beyond the range of instant(ns)
            parse_date('30/02/2021', 'dd/MM/yyyy')                      | "30/02/2021" is no date
            parse_date('1/2/2021 10:00', 'dd/MM/yyyy')                  | a date cannot hold
            parse_date('10:00', 'HH:mm')                                | not a pattern for a whole date
            parse_timestamp('2026-10-25 02:30 Europe/Berlin', 'yyyy-MM-dd HH:mm VV') | is no date
            """)
    void refusal(String expression, String message) {
        DataFrame input = frameOf(Type.INSTANT, Instant.parse("9999-01-01T00:00:00Z"));

        assertThat(failure(input, rows -> rows.mutate("y = " + expression))).hasMessageContaining(message);
    }
}
