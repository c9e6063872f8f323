package io.dstream.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTextTest {
    private final Random random = new Random(3);
    private final TimeParser parser = new TimeParser();
    private final TimePrinter printer = new TimePrinter();
    private final byte[] out = new byte[NumberPrinter.ROOM];

    @Test
    void datesAgreeWithJavaTime() {
        for (int round = 0; round < 400_000; round++) {
            long day = round < 300_000 ? round - 150_000 : random.nextInt() >> random.nextInt(16);
            String text = LocalDate.ofEpochDay(day).toString();

            assertEquals(text, text(printer.printDate(day, out, 0)));
            assertTrue(parse(text) && !parser.hasClock(), text);
            assertEquals(day, parser.epochDay());
        }
    }

    @Test
    void timesAgreeWithJavaTime() {
        long second = 0;
        for (int round = 0; round < 200_000; round++) {
            second = random.nextBoolean()
                    ? second + random.nextInt(5000)
                    : random.nextLong() >> (20 + random.nextInt(14));
            int nanos = random.nextBoolean() ? 0 : random.nextInt(1000) * (int) Math.pow(10, random.nextInt(7));
            LocalDateTime local = LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC);
            String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local);

            assertEquals(text, text(printer.printTimestamp(second, nanos, out, 0)));
            assertTrue(parse(text) && parser.hasClock() && !parser.hasOffset(), text);
            assertEquals(local.toInstant(ZoneOffset.UTC), parsed());
            OffsetDateTime zoned = local.atOffset(ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48)));
            assertTrue(parse(zoned.toString()) && parser.hasOffset(), zoned::toString);
            assertEquals(zoned.toInstant(), parsed());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2026-01-01 10:00:00|2026-01-01T10:00:00Z",
                "2026-01-01 9:05|2026-01-01T09:05:00Z",
                "2026-01-01 12:30 AM|2026-01-01T00:30:00Z",
                "2026-01-01 12:30:01pm|2026-01-01T12:30:01Z",
                "2026-01-01 1:30\u202fPM|2026-01-01T13:30:00Z",
                "2026-01-01 10:00:00+02|2026-01-01T08:00:00Z",
                "2026-01-01 10:00:00.5 -0130|2026-01-01T11:30:00.5Z",
                "2026-01-01 10:00:00 UTC|2026-01-01T10:00:00Z",
                "2026-01-01T10:00:00,123456789000Z|2026-01-01T10:00:00.123456789Z"
            })
    void otherSpellingsAreTimes(String text, Instant expected) {
        assertThat(parse(text)).isTrue();
        assertThat(parsed()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-29",
                "2026-13-01",
                "2026-00-10",
                "2026-01-01T",
                "2026-01-01T24:00:01",
                "2026-01-01T10:60:00",
                "2026-01-01T10:00:60",
                "2026-01-01T10;00:00",
                "2026-01-01X10:00:00",
                "2026-01-01T1a:00:00",
                "2026-01-01T10:00:00.",
                "2026-01-01T10:00:00.1234567891",
                "2026-01-01 13:00 PM",
                "2026-01-01T10:00:00+25:00",
                "2026-01-01T10:00:00 CET",
                "2026-01-011"
            })
    void nearMissesAreNot(String text) {
        assertThat(parse("2026-01-01")).isTrue();
        assertThat(parse(text)).isFalse();
    }

    @Test
    void durationsPrintAsJavaTimeDoesButWithALeadingSign() {
        for (int round = 0; round < 50_000; round++) {
            long seconds = (long) random.nextInt(200) * (int) Math.pow(60, random.nextInt(3));
            int nanos = random.nextBoolean() ? 0 : random.nextInt(1_000_000_000);
            String expected = Duration.ofSeconds(seconds, nanos).toString();

            assertEquals(expected, text(TimePrinter.printDuration(false, seconds, nanos, out, 0)));
            assertEquals("-" + expected, text(TimePrinter.printDuration(true, seconds, nanos, out, 0)));
        }
    }

    private Instant parsed() {
        return Instant.ofEpochSecond(parser.epochSecond(), parser.nanos());
    }

    private boolean parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parser.parseIso(bytes, 0, bytes.length);
    }

    private String text(int length) {
        return new String(out, 0, length, UTF_8);
    }
}
