package io.dstream.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlainTimesTest {
    private static final Pattern PLAIN = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");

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
            int length = 18 + random.nextInt(10);
            String text = new String(letters, 0, length);

            assertThat(times.parseMicros(padded(new String(letters)), 0, length))
                    .as(text)
                    .isEqualTo(expected(text));
        }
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
