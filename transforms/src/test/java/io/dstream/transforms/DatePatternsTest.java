package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternsTest {
    private static final DataFrame NOON = frameOf(Type.INSTANT, Instant.parse("2024-07-01T12:00:00Z"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yyyy-MM-dd HH:mm z      | 2024-07-01 12:00 EST                    | 2024-07-01T17:00:00Z
            yyyy-MM-dd HH:mm z      | 2024-11-03 01:30 EDT                    | 2024-11-03T05:30:00Z
            yyyy-MM-dd HH:mm z      | 2024-07-01 12:00 cet                    | 2024-07-01T11:00:00Z
            yyyy-MM-dd HH:mm VV     | 2024-07-01 12:00 EET                    | 2024-07-01T10:00:00Z
            yyyy-MM-dd HH:mm VV     | 2024-07-01 12:00 America/Port-au-Prince | 2024-07-01T16:00:00Z
            yyyy-MM-dd HH:mm z      | 2024-07-01 12:00 GMT+02:00              | 2024-07-01T10:00:00Z
            yyyy-MM-dd HH:mm[ z]    | 2024-01-01 12:00 ACDT                   | 2024-01-01T01:30:00Z
            yyyy-MM-dd HH:mm zzzz   | 2024-07-01 12:00 Pacific Standard Time  | 2024-07-01T20:00:00Z
            %F %R %z %Z             | 2024-07-01 12:00 +0530 IST              | 2024-07-01T06:30:00Z
            %+                      | Mon Jul  1 12:00:00 PDT 2024            | 2024-07-01T19:00:00Z
            %FT%T%.f%:z             | 2024-07-01T12:00:00+02:00               | 2024-07-01T10:00:00Z
            %FT%T%.3f%Z             | 2024-07-01T12:00:00.250Z                | 2024-07-01T12:00:00.25Z
            %c                      | Fri Jul  1 00:21:28 2005                | 2005-07-01T00:21:28
            %Y %b %e %k:%M          | 2005 Jul 11  9:05                       | 2005-07-11T09:05:00
            MMM ppd yyyy            | Jul  1 2005                             | 2005-07-01T00:00:00
            %Y%m%e%H%M              | 200507 10905                            | 2005-07-01T09:05:00
            %y%m%d%H%M%S%f          | 05070109050725                          | 2005-07-01T09:05:07.25
            %D %r                   | 07/01/05 01:02:03 PM                    | 2005-07-01T13:02:03
            %-d%h%Y %l%P            | 1Jul2005  3pm                           | 2005-07-01T15:00:00
            %F %T.%N                | 2005-07-01 00:00:00.123456789           | 2005-07-01T00:00:00.123456789
            dd/MM/yyyy HH:mm        | 29/02/2024 24:00                        | 2024-03-01T00:00:00
            %G-W%V-%u               | 2020-W53-5                              | 2021-01-01T00:00:00
            %Y %U %w                | 2021 01 0                               | 2021-01-03T00:00:00
            %Y %W %a                | 2021 00 Sun                             | 2021-01-03T00:00:00
            %a %d %b %Y             | Friday 01 July 2005                     | 2005-07-01T00:00:00
            %A %d %B %Y             | Fri 01 Jul 2005                         | 2005-07-01T00:00:00
            %Y %-j                  | 2024 60                                 | 2024-02-29T00:00:00
            %Od %b ''%Ey 5%%        | 01 Jul '05 5%                           | 2005-07-01T00:00:00
            """)
    void reads(String pattern, String text, String expected) {
        assertThat(rows(frameOf(Type.STRING, text), rows -> rows.mutate("x = parse_timestamp(x, '" + pattern + "')")))
                .containsExactly("x", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F %R %Z           | 2024-07-01 12:00 IST           | IST may mean Asia/Kolkata (+05:30)
            %F %R %Z           | 2024-07-01 12:00 BST           | BST may mean Europe/London
            yyyy-MM-dd HH:mm z | 2024-07-01 12:00 CST           | CST may mean America/Chicago
            yyyy-MM-dd HH:mm z | 2024-07-01 12:00 XYZT          | XYZT is unknown
            yyyy-MM-dd HH:mm z | 2026-10-25 02:30 Europe/Berlin | Europe/Berlin repeat
            %d %b %Y           | 01  2005                        | is no date
            %Y%m%d             | 2021111                        | is no date
            %F %R              | 2023-02-29 24:00               | is no date
            %F %R              | 2023-02-28 24:01               | is no date
            %Y%m%d             | 2021 11 1                      | is no date
            %F %R              | 2021-01-01  :30                | is no date
            %d/%m/%Y           | 1 /2/2021                      | is no date
            %a %F              | Tue 2024-07-01                 | is no date
            %C%y-%m-%d         | 2024-07-01                     | directive %C
            %F %Q              | 2024-07-01                     | directive %Q
            %s                 | 1                              | from_epoch
            %G-%V              | 2024-07                        | not a pattern for a whole date
            yyyy-MM-dd mm:ss   | 2024-07-01 10:30               | not a pattern for a whole date
            """)
    void refuses(String pattern, String text, String message) {
        assertThat(failure(
                        frameOf(Type.STRING, text), rows -> rows.mutate("x = parse_timestamp(x, '" + pattern + "')")))
                .hasMessageContaining(message);
    }

    /** An empty optional section, or a digit in a literal, keeps a pattern from the reader of plain spellings. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dd/MM/yyyy                | dd/MM/yyyy
            M/d/yy H:mm               | M/d/yy H:mm
            yyyyMMddHHmmssSSS         | yyyyMMddHHmmssSSS
            ddMMyy''T''HH:mm:ss.n     | ddMMyy'T'HH:mm:ss.SS
            yyyy-MM-dd HH:mm.SSS      | yyyy-MM-dd HH:mm.SSS
            yyyyMd                    | yyyyMd
            d/M/yyyy                  | M/d/yyyy
            yyyy-MM                   | yyyy-MM
            %b %Y                     | MMM yyyy H:mm
            yyyy-MM-dd HH             | yyyy-MM-dd HH
            yyyy-MM HH:mm             | yyyy-MM HH:mm
            %b %e %k:%M:%S %y         | MMM ppd ppH:mm:ss yy
            %y%m%e%k%M                | yyMMddHHmm
            %F %T%.f%z                | yyyy-MM-dd HH:mm:ss.SSSXXX
            %F %T%.f                  | yyyy-MM-dd HH:mm:ss
            d/M/yyyy                  | yyyy-MM-dd
            d/M/yyyy                  | d/M/yyyy H:mm
            %d %b %Y                  | dd MMM yyyy'T'HH:mm:ss
            %d/%b/%Y:%H:%M:%S %z      | dd/MMM/yyyy:HH:mm:ss Z
            %a, %d %B %Y %T %z        | EEEE, d MMM yyyy HH:mm:ss XXX
            %A%d%b%y %l:%M%p          | EEEddMMMMyy h:mma
            EEE MMM d yyyy h:mm a     | EEE MMM d yyyy h:mm a
            EEEE d MMMM yyyy          | EEEE d MMMM yyyy
            d MMM yyyy                | d MMMM yyyy
            d MMMM yyyy               | d MMM yyyy
            yyyy-MM-dd HH:mm a        | yyyy-MM-dd HH:mm a
            yyyy-MM-dd HH:mm:ssXXX    | yyyy-MM-dd HH:mm:ssXXX
            yyyy-MM-dd HH:mmXXX       | yyyy-MM-dd HH:mmXX
            yyyy-MM-dd HH:mmX         | yyyy-MM-dd HH:mmXX
            yyyy-MM-dd HH:mmXX        | yyyy-MM-dd HH:mmXXX
            yyyy-MM-dd HH:mmxxx       | yyyy-MM-dd HH:mmXXX
            HH:mm Z yyyy-MM-dd        | HH:mm XX yyyy-MM-dd
            yyyy-MM-dd XXX            | yyyy-MM-dd XXX
            """)
    void plainSpellingsAreReadAsTheFormatterReadsThem(String pattern, String printed) {
        Random random = new Random(18);
        DateTimeFormatter printer = DateTimeFormatter.ofPattern(printed, Locale.ENGLISH);
        Object[] texts = new Object[600];
        for (int row = 0; row < texts.length; row++) {
            long millis = random.nextLong(-1L << 42, 1L << 42);
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(row % 3 == 0 ? 0 : 900 * random.nextInt(-72, 73));
            StringBuilder text = new StringBuilder(
                    printer.format(Instant.ofEpochMilli(millis).atOffset(offset)));
            int place = random.nextInt(text.length());
            texts[row] = row % 2 == 0
                    ? text.toString()
                    : text.replace(
                                    place,
                                    place + random.nextInt(2),
                                    List.of("", "0", "3", "9", " ").get(row % 5))
                            .toString();
        }
        Pipeline input = Pipeline.from(frameOf(Type.STRING, texts));
        String prefix = pattern.contains("%") ? "0|" : "";
        String bySlowWay = prefix + pattern + (prefix.isEmpty() ? "[]" : "");

        assertThat(values(
                        input.mutate("x = parse_timestamp(x, '" + pattern + "', 'null')")
                                .memCopy(),
                        "x"))
                .isEqualTo(values(
                        input.mutate("x = parse_timestamp(concat('" + prefix + "', trim(x)), '" + bySlowWay
                                        + "', 'null')")
                                .memCopy(),
                        "x"));
    }

    @ParameterizedTest
    @CsvSource({"EST,7", "EDT,8", "utc,12", "CEST,14", "Europe/Paris,14"})
    void anAbbreviationAsAZoneIsItsOffset(String zone, String hour) {
        assertThat(rows(NOON, rows -> rows.mutate("x = hour(x, '" + zone + "')")))
                .containsExactly("x", hour);
    }

    @ParameterizedTest
    @CsvSource({"IST,Asia/Kolkata", "CST,Asia/Shanghai", "CET,Europe/Paris"})
    void anAmbiguousZoneIsRefused(String zone, String region) {
        assertThat(failure(NOON, rows -> rows.mutate("x = hour(x, '" + zone + "')")))
                .hasMessageContainingAll(zone, "may mean", region);
    }
}
