package io.dstream.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlainTimesTest {
    private static final Pattern PLAIN =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?");

    @Test
    void everyDateButALeapDayIsRead() {
        for (LocalDate day = LocalDate.of(0, 3, 1); day.getYear() < 10_000; day = day.plusDays(11)) {
            long read = PlainTimes.parseDate(padded(day.toString()), 0, 10);
            if (read != (day.toString().endsWith("02-29") ? PlainNumbers.DECLINED : day.toEpochDay())) {
                throw new AssertionError(day + " was read as " + read);
            }
        }
    }

    @Test
    void aDamagedTimestampIsReadAsJavaTimeReadsItOrDeclined() {
        Random random = new Random(1);
        PlainTimes times = new PlainTimes();
        for (int round = 0; round < 50_000; round++) {
            char[] letters = "2023-11-30T23:50:41.1234567".toCharArray();
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                letters[random.nextInt(letters.length)] = random.nextInt(4) == 0
                        ? (char) random.nextInt(256)
                        : "0123456789 :-.".charAt(random.nextInt(14));
            }
            int length = 15 + random.nextInt(13);
            String text = new String(letters, 0, length);

            assertThat(times.parseMicros(padded(new String(letters)), 0, length))
                    .as(text)
                    .isEqualTo(expected(text));
        }
    }

    @Test
    void aDamagedInstantIsReadAsTheCarefulParserReadsItOrDeclined() {
        Random random = new Random(2);
        PlainTimes times = new PlainTimes();
        TimeParser careful = new TimeParser();
        List<String> zones = List.of("Z", "+02", "-18", "+05:30", "-09:59", " UTC");
        for (int round = 0; round < 50_000; round++) {
            String whole = "2023-11-30 23:50:41" + (random.nextBoolean() ? ".25" : "") + zones.get(random.nextInt(6));
            String text = damaged(whole, "0123456789:+-Z", random);

            long read = times.parseInstant(padded(text), 0, text.length());

            if (read != PlainNumbers.DECLINED || text.equals(whole)) {
                assertThat(careful.parseIso(padded(text), 0, text.length()) && careful.hasOffset())
                        .as(text)
                        .isTrue();
                assertThat(read).as(text).isEqualTo(careful.epochSecond() * 1_000_000 + careful.nanos() / 1000);
            }
        }
    }

    @Test
    void aDamagedDateWithItsYearLastIsReadExactlyIfItStillIsOne() {
        Random random = new Random(3);
        Pattern shape = Pattern.compile("(\\d\\d?)([-./])(\\d\\d?)\\2(\\d{4})");
        List<String> dates = List.of("11/12/2023", "1/12/2024", "12.1.1999", "3-4-2000", "31/10/2023");
        for (int round = 0; round < 50_000; round++) {
            String text = damaged(dates.get(random.nextInt(5)), "0123456789/.-,", random);
            boolean monthFirst = random.nextBoolean();
            Matcher parts = shape.matcher(text);
            long expected = PlainNumbers.DECLINED;
            if (parts.matches()) {
                int month = Integer.parseInt(parts.group(monthFirst ? 1 : 3));
                int day = Integer.parseInt(parts.group(monthFirst ? 3 : 1));
                String iso = parts.group(4) + "-" + month / 10 + month % 10 + "-" + day / 10 + day % 10;
                expected = PlainTimes.parseDate(padded(iso), 0, iso.length());
            }

            assertThat(PlainTimes.parseDateWithYearLast(padded(text), 0, text.length(), monthFirst))
                    .as(text)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aDamagedTimestampWithItsYearLastIsReadExactlyIfItStillIsOne() {
        Random random = new Random(4);
        Pattern shape = Pattern.compile("([^ ]{8,10}) (\\d\\d?):([0-5]\\d)(?::([0-5]\\d))?(?: ([AP])M)?");
        List<String> times = List.of(
                "11/12/2023 23:59:59",
                "1/2/2024 0:05",
                "12.1.1999 12:00:01 AM",
                "3-4-2000 12:30 PM",
                "10/10/2023 1:02:03 PM");
        for (int round = 0; round < 100_000; round++) {
            String text = damaged(times.get(random.nextInt(5)), "0123456789/: APM", random);
            Matcher parts = shape.matcher(text);
            long expected = PlainNumbers.DECLINED;
            if (parts.matches()) {
                long day = PlainTimes.parseDateWithYearLast(padded(text), 0, parts.end(1), true);
                int hour = Integer.parseInt(parts.group(2));
                boolean isOnTheClock = parts.group(5) == null ? hour < 24 : hour >= 1 && hour <= 12;
                hour = parts.group(5) == null
                        ? hour
                        : hour % 12 + (parts.group(5).equals("P") ? 12 : 0);
                long minutes = (day * 24 + hour) * 60 + Integer.parseInt(parts.group(3));
                long seconds = minutes * 60 + (parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4)));
                expected = day != PlainNumbers.DECLINED && isOnTheClock ? seconds * 1_000_000 : expected;
            }

            assertThat(PlainTimes.parseMicrosWithYearLast(padded(text), 0, text.length(), true))
                    .as(text)
                    .isEqualTo(expected);
        }
    }

    private static String damaged(String text, String likely, Random random) {
        StringBuilder letters = new StringBuilder(text);
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(letters.length());
            char letter = random.nextInt(4) == 0
                    ? (char) random.nextInt(256)
                    : likely.charAt(random.nextInt(likely.length()));
            letters.replace(at, at + random.nextInt(3), String.valueOf(letter));
        }
        return letters.toString();
    }

    private static long expected(String text) {
        if (!PLAIN.matcher(text).matches() || text.contains("-02-29")) {
            return PlainNumbers.DECLINED;
        }
        try {
            LocalDateTime time = LocalDateTime.parse(text.replace(' ', 'T'));
            return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
        } catch (DateTimeParseException noSuchTime) {
            return PlainNumbers.DECLINED;
        }
    }

    private static byte[] padded(String text) {
        return (text + "7".repeat(PlainNumbers.SLACK)).getBytes(StandardCharsets.ISO_8859_1);
    }
}
