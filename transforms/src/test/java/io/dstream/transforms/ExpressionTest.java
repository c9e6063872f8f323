package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each construct gives, on one row. */
class ExpressionTest {
    private static final DataFrame ROW = DataFrame.builder()
            .add("i", Type.INT64, 7)
            .add("none", Type.INT64, (Object) null)
            .add("small", Type.UINT8, 200)
            .add("huge", Type.UINT64, new BigInteger("18446744073709551615"))
            .add("x", Type.FLOAT64, 2.5)
            .add("single", Type.FLOAT32, 0.1f)
            .add("s", Type.STRING, "Größe 😀")
            .add("day", Type.DATE, LocalDate.parse("2024-02-28"))
            .add("clock", Type.TIMESTAMP, LocalDateTime.parse("2024-02-28T10:00:00"))
            .add("fine", Type.TIMESTAMP.withUnit(TickUnit.NANOS), LocalDateTime.parse("2024-02-28T10:00:00.000000001"))
            .add("moment", Type.INSTANT, Instant.parse("2024-02-28T10:00:00Z"))
            .add("span", Type.DURATION, Duration.ofMinutes(90))
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            small + small                      | int64   | 400
            small - 201                        | int64   | -1
            huge % 10                          | int64   | 5
            huge - huge                        | uint64  | 0
            i / 2                              | float64 | 3.5
            i / 0                              | float64 | Infinity
            -i // 2                            | int64   | -4
            i % -2                             | int64   | -1
            i // 0                             | int64   | null
            i % 0                              | int64   | null
            -x // 1                            | float64 | -3.0
            -x % 1                             | float64 | 0.5
            1 // 0.1                           | float64 | 9.0
            x // 0                             | float64 | Infinity
            x % 0                              | float64 | NaN
            i + null                           | int64   | null
            abs(-x)                            | float64 | 2.5
            round(x)                           | float64 | 3.0
            round(-x)                          | float64 | -3.0
            round(0.49999999999999994)         | float64 | 0.0
            round(1234.5678, 2)                | float64 | 1234.57
            round(1250.0, -2)                  | float64 | 1300.0
            round(x, 400)                      | float64 | 2.5
            round(x, -400)                     | float64 | 0.0
            floor(-x)                          | float64 | -3.0
            ceil(x)                            | float64 | 3.0
            ceil(9007199254740993)             | int64   | 9007199254740993
            sqrt(i + 2)                        | float64 | 3.0
            is_nan(sqrt(-i))                   | bool    | true
            is_nan(none)                       | bool    | null
            round(exp(1), 5)                   | float64 | 2.71828
            round(log(10), 5)                  | float64 | 2.30259
            log10(1000)                        | float64 | 3.0
            pow(i, 2)                          | float64 | 49.0
            least(none, i, x)                  | float64 | 2.5
            greatest(x, 0 / 0)                 | float64 | NaN
            hash(0)                            | uint64  | 16294208416658607535
            hash(s) = hash(upper(s))           | bool    | false
            """)
    void numbers(String text, String type, String value) {
        assertGives(text, type, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            none > 0 and false                 | bool    | false
            none > 0 and true                  | bool    | null
            none > 0 or true                   | bool    | true
            not none > 0                       | bool    | null
            none = null                        | bool    | null
            i in (1, null)                     | bool    | null
            i in (7.0, null)                   | bool    | true
            i not in ()                        | bool    | true
            i not between 8 and null           | bool    | true
            single = 0.1                       | bool    | true
            single in (0.1, 0.2)               | bool    | true
            coalesce(none, null, i)            | int64   | 7
            coalesce(huge, 0)                  | uint64  | 18446744073709551615
            coalesce(i, cast(s as int64))      | int64   | 7
            null_if(i, 7.0)                    | int64   | null
            case when none > 0 then 1 end      | int64   | null
            case when i > 0 then i else x end  | float64 | 7.0
            i > 0 or cast('a' as bool)         | bool    | true
            cast(i > 0 as int8)                | int8    | 1
            try_cast(s as date)                | date    | null
            cast(null as duration)             | duration | null
            """)
    void logicAndNulls(String text, String type, String value) {
        assertGives(text, type, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            length(s)                          | int64  | 7
            upper(s)                           | string | GRÖSSE 😀
            lower('@AZ[')                      | string | @az[
            trim('\u00a0 a b\u3000')           | string | a b
            substr(s, 3, 2)                    | string | öß
            substr(s, -3)                      | string | e 😀
            substr(s, 0, 3)                    | string | Gr
            substr(s, -9, 3)                   | string | G
            substr(s, -9223372036854775808)    | string | Größe 😀
            substr(s, 9)                       | string | ``
            concat(i, none, '/', day)          | string | 7/2024-02-28
            concat(i,1,2,3,4,5,6,7,8,9,i)      | string | 71234567897
            replace('aaa', 'aa', s)            | string | Größe 😀a
            matches(s, 'ö.e')                  | bool   | true
            matches(s, '^ö')                   | bool   | false
            matches(null, 'a')                 | bool   | null
            """)
    void text(String text, String type, String value) {
        assertGives(text, type, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            day + 2                                  | date          | 2024-03-01
            i + day - 7                              | date          | 2024-02-28
            day - '2023-02-28'                       | int64         | 365
            day + span                               | timestamp     | 2024-02-28T01:30:00
            clock - day                              | duration      | PT10H
            clock - '2d'                             | timestamp     | 2024-02-26T10:00:00
            clock + '1ns'                            | timestamp(ns) | 2024-02-28T10:00:00.000000001
            fine - clock                             | duration(ns)  | PT0.000000001S
            span + moment                            | instant       | 2024-02-28T11:30:00Z
            moment - '2024-02-28T10:00:00+02:00'     | duration      | PT2H
            null - clock                             | duration      | null
            clock + null                             | timestamp     | null
            2 * span - '1h'                          | duration      | PT2H
            abs(-span) // 4                          | duration      | PT22M30S
            span / '1h'                              | float64       | 1.5
            span // '1h'                             | int64         | 1
            span % '1h'                              | duration      | PT30M
            day < '2024-02-28 00:00:01'              | bool          | true
            clock < '2024-02-28T10:00:00.000000001'  | bool          | true
            fine between '2024-02-28' and '9999-12-31' | bool        | true
            day in ('2024-02-28', '2024-02-29')      | bool          | true
            '1h' < span                              | bool          | true
            greatest('2025-01-01', day)              | date          | 2025-01-01
            least(fine, day)                         | timestamp(ns) | 2024-02-28T00:00:00
            """)
    void times(String text, String type, String value) {
        assertGives(text, type, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            parse_number(' $1,204.50 ')                | float64 | 1204.5
            parse_number('($.5)')                      | float64 | -0.5
            parse_number('-US$ 3')                     | float64 | -3.0
            parse_number('CHF 1''200.50-')             | float64 | -1200.5
            parse_number('CHF 5.-', 'null')            | float64 | null
            parse_number('50¢', 'null')                | float64 | null
            parse_number('1.204,5 €', ',')             | float64 | 1204.5
            parse_number('−1 204,5 %', ',', 'null')    | float64 | -1204.5
            parse_number(' ')                          | float64 | null
            parse_number(i)                            | float64 | 7.0
            parse_number('1,5', 'null')                | float64 | null
            parse_number('1.5', ',', 'null')           | float64 | null
            parse_number('5k', 'null')                 | float64 | null
            parse_number('$5 MIL', 'null')             | float64 | null
            parse_number('3-5', 'null')                | float64 | null
            parse_number('(-5)', 'null')               | float64 | null
            parse_number('(5', 'null')                 | float64 | null
            parse_number('1e999', 'null')              | float64 | null
            printf('%,d %x', huge, -255)               | string  | 18,446,744,073,709,551,615 -ff
            printf('%,.0f %.1f %.2s', 1234.5, i, s)    | string  | 1,234 7.0 Gr
            printf('%05.1f %f', -1 / 0, -0.0)          | string  | ` -inf -0.000000`
            printf('%.1f', cast(0.25 as decimal(3,2))) | string  | 0.3
            printf('%s %s', day, [i])                  | string  | 2024-02-28 [7]
            printf('5%%')                              | string  | 5%
            log2(1024 * 1024 * 512)                    | float64 | 29.0
            log2(0)                                    | float64 | -Infinity
            log1p(1e-20)                               | float64 | 1e-20
            sign(-span)                                | int64   | -1
            json_extract_string('[2.50]', '$[0]')      | string  | 2.50
            json_extract_string('{"a":1}}', 'a', 'null') | string | null
            json_extract_string('1 [2]', '$', 'null')  | string  | null
            json_extract_string('{"\\u0061":"\\u00e9","\\u0062":1}', 'a') | string | é
            json_extract_string('{"a":1,"b":"\\q"}', 'a', 'null') | string | null
            json_extract_string('{"a":1,"b":[', 'a', 'null') | string | null
            json_extract_string({a: s}, 'a')           | string  | Größe 😀
            """)
    void parsingAndPrinting(String text, String type, String value) {
        assertGives(text, type, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '1y' + (day + 1)                            | date          | 2025-02-28
            fine + '-14mo'                              | timestamp(ns) | 2022-12-28T10:00:00.000000001
            add_months(moment, 2, 'Europe/Paris')       | instant       | 2024-04-28T09:00:00Z
            date('1969-12-31 23:59')                    | date          | 1969-12-31
            date('2024-02-28')                          | date          | 2024-02-28
            date_sub('year', '2000-02-29', day)         | int64         | 23
            date_sub('hour', moment, moment + span)     | int64         | 1
            date_diff('day', moment, moment + span, '+13:00') | int64   | 1
            strftime(fine, '%F %T%.f %3f %N')           | string        | 2024-02-28 10:00:00.000000001 000 000000001
            strftime(clock, '%c%.f, %^b %_m %l%P %C')   | string        | Wed Feb 28 10:00:00 2024, FEB  2 10am 20
            strftime(moment, '%R %z %:z %s', '-03:30')  | string        | 06:30 -0330 -03:30 1709114400
            strftime(cast('00:05' as time), '%I.%M %p') | string        | 12.05 AM
            """)
    void calendar(String text, String type, String value) {
        assertGives(text, type, value);
    }

    private static void assertGives(String text, String type, String value) {
        Column column = result(ROW, rows -> rows.mutate("y = " + text)).column("y");
        assertThat(column.type() + " " + column.text(0)).isEqualTo(type + " " + value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            i * 9223372036854775807              | Row  | 7 * 9223372036854775807 overflows int64
            -9223372036854775808 // -1           | Row  | overflows int64
            huge + huge                          | Row  | overflows uint64
            huge + 0                             | Row  | overflows int64
            day + 2147483647                     | Row  | overflows date
            span * 9223372036854775807           | Row  | overflows duration
            fine - '9999-12-31'                  | Row  | spans 292 years
            coalesce(9007199254740993, x)        | Row  | 9007199254740993 is not a float64
            cast(clock as date)                  | Row  | no time of day
            substr(s, 1, -1)                     | Row  | greatest(length, 0)
            s + 1                                | Type | "s" is a string
            lower(s) > 1                         | Type | Cannot compare
            i = '7'                              | Type | without quotes
            length(i)                            | Type | length needs text
            i and true                           | Type | needs a bool
            coalesce(i, s)                       | Type | cannot mix
            clock < moment                       | Type | time zone
            clock - moment                       | Type | time zone
            cast(moment as date)                 | Type | time zone
            moment > '2024-02-28'                | Type | with Z or an offset
            day = '28/02/2024'                   | Type | '2026-01-31'
            clock + 1                            | Type | add a duration
            clock + '1 moon'                     | Type | Write a duration as
            moment + '1mo'                       | Type | add_months(x, months, 'UTC')
            add_months(fine, 12000)              | Row  | beyond the range
            date(moment)                         | Type | date(x, 'UTC')
            date_diff('day', day, moment)        | Type | time zone
            date_diff('days', day, day)          | Plan | Did you mean "day"?
            make_date(2023, 2, i + 22)           | Row  | the month 2 and the day 29
            strftime(day, 'dd/MM')               | Plan | not a pattern for strftime
            strftime(day, '%Q')                  | Plan | no directive "%Q"
            strftime(clock, '%z')                | Type | has no zone
            parse_number(s)                      | Row  | not a number or an amount
            parse_number(x, ',')                 | Type | a number already
            printf('%d', x)                      | Type | needs an integer
            printf('%d %d', i)                   | Plan | as many values
            printf('5%')                         | Plan | no conversion
            lpad(s, 9, '')                       | Row  | empty text
            lpad(s, 9223372036854775807, '😀')   | Resource | an eighth of the heap
            regexp_extract(s, '(a)', 2)          | Plan | the number of groups
            regexp_replace(s, 'a', '\\1')        | Plan | names no group
            json_extract_string(s, 'a')          | Row  | is not JSON
            json_extract_string(s, 'a.b')        | Plan | not a JSON path
            [i, s]                               | Type | A list cannot mix
            {a: 1, a: 2}                         | Plan | Two fields
            clock + clock                        | Type | Cannot compute
            1 + 'a'                              | Plan | needs a number
            cast(i as string) + 1                | Plan | needs a number
            spam                                 | Plan | Did you mean "span"?
            sqr(i)                               | Plan | Did you mean "sqrt"?
            round()                              | Plan | too few arguments. Write round(x[, digits])
            abs(i, i)                            | Plan | too many arguments
            max(i, 1)                            | Plan | least or greatest
            matches(s, '(')                      | Plan | not a regular expression
            matches(s, s)                        | Plan | in single quotes
            """)
    void faultsAreOfTheRightKindAndSayWhatToDo(String text, String kind, String message) {
        assertThat(failure(ROW, rows -> rows.mutate("y = " + text)))
                .hasMessageContaining(message)
                .extracting(failure -> failure.getClass().getSimpleName())
                .isEqualTo(kind + "Exception");
    }

    @Test
    void patternThatExhaustsTheStackNamesItsRow() {
        DataFrame input = frameOf(Type.STRING, "c", "ab".repeat(200_000));

        assertThat(failure(input, rows -> rows.filter("matches(x, '(a|bb?)*(?=c)')")))
                .hasMessageContainingAll("row 2", "too long for the pattern");
    }
}
