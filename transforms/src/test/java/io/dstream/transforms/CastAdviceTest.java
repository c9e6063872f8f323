package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CastAdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timestamp     | 2024-07-01T10:30              | date         | date(x)                          | 2024-07-01
            string        | 2024-07-01 10:30              | date         | date(cast(x as timestamp))       | 2024-07-01
            string        | 2024-07-01T10:30Z             | timestamp    | to_local(cast(x as instant), 'UTC')  | 2024-07-01T10:30:00
            string        | 2024-07-01 10:30              | instant      | at_zone(cast(x as timestamp), 'UTC') | 2024-07-01T10:30:00Z
            timestamp(ns) | 2024-07-01T10:30:00.000001002 | timestamp    | truncate(x, '1us')               | 2024-07-01T10:30:00.000001
            string        | 23/9/2021                     | date         | parse_date(x, 'd/M/yyyy')        | 2021-09-23
            string        | 4,000                         | int64        | replace(x, ',', '')              | 4000
            string        | 1.234,5                       | float64      | replace(replace(x, '.', ''), ',', '.') | 1234.5
            string        | $12.50                        | float64      | replace(x, '$', '')              | 12.50
            string        | 12 kg                         | int64        | replace(x, ' kg', '')            | 12
            string        | 1'000                         | int64        | replace(x, '''', '')             | 1000
            string        | 1.234.567                     | int64        | replace(x, '.', '')              | 1234567
            string        | (12)                          | int64        | replace(replace(x, '(', '-'), ')', '') | -12
            string        | 12-                           | int64        | case when ends_with(x, '-') then concat('-', replace(x, '-', '')) else x end | -12
            string        | 1700000000                    | instant      | from_epoch(cast(x as int64), 's')  | 2023-11-14T22:13:20Z
            string        | 1700000000000                 | instant      | from_epoch(cast(x as int64), 'ms') | 2023-11-14T22:13:20Z
            string        | 7.5                           | int64        | round(cast(x as float64))        | 8.0
            float64       | 1.005                         | decimal(5,2) | round(x, 2)                      | 1.01
            string        | Yes                           | bool         | lower(x) = 'yes'                 | true
            int64         | 2                             | bool         | x != 0                           | true
            string        | 90                            | duration     | concat(x, 's')                   | 90s
            string        | N/A                           | int64        | null_if(x, 'N/A')                | null
            float64       | NaN                           | int64        | null_if(x, 0 / 0)                | null
            """)
    void followingTheAdviceKeepsTheValue(String from, String value, String to, String advice, String result) {
        DataFrame input = column(from, value);

        assertThat(failure(input, rows -> rows.convert("x", Type.parse(to))))
                .hasMessageContaining(advice)
                .hasMessageNotContainingAny("try_cast", "or-null");
        assertThat(rows(input, rows -> rows.mutate("x = " + advice))).containsExactly("x", result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int64     | 300                  | uint8         | such as int64
            string    | 99999999999999999999 | int64         | such as decimal(38,0)
            float64   | 1e300                | float32       | Choose float64
            float64   | 12345.5              | decimal(4,2)  | Choose a type that holds it, such as a decimal with more
            timestamp | 9999-01-01T00:00     | timestamp(ns) | Choose timestamp,
            """)
    void aValueOutOfRangeNeedsAWiderType(String from, String value, String to, String advice) {
        assertThat(failure(column(from, value), rows -> rows.convert("x", Type.parse(to))))
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1/2", "12:30", "0x1F", "1.2.3", "10-20", "1h30"})
    void twoNumbersAreNotRunTogether(String value) {
        assertThat(failure(column("string", value), rows -> rows.convert("x", Type.FLOAT64)))
                .hasMessageContaining("split")
                .hasMessageNotContaining("replace");
    }

    @Test
    void integersThatOverflowAreKeptByADecimal() {
        DataFrame input = frameOf(Type.INT64, Long.MAX_VALUE, 2);

        assertThat(failure(input, rows -> rows.mutate("x = x + 1"))).hasMessageContaining("decimal(38,0)");
        assertThat(failure(input, rows -> rows.aggregate("x = sum(x)"))).hasMessageContaining("decimal(38,0)");
        assertThat(rows(input, rows -> rows.aggregate("x = sum(cast(x as decimal(38,0)) + 1)")))
                .containsExactly("x", "9223372036854775811");
    }

    private static DataFrame column(String type, String value) {
        return Pipeline.from(frameOf(Type.STRING, value))
                .convert("x", Type.parse(type))
                .memCopy();
    }
}
