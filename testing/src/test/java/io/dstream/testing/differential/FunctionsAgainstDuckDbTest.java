package io.dstream.testing.differential;

import static io.dstream.testing.TableAssertions.assertSameRows;

import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.parquet.Parquet;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line is an expression on a random table and, where SQL spells it in another way, that spelling. */
class FunctionsAgainstDuckDbTest {
    private static final int ROWS = 1000;
    private static final SplittableRandom RANDOM = new SplittableRandom(1);

    @TempDir
    static Path folder;

    private static Connection duckDb;

    @BeforeAll
    static void writeTable() throws SQLException {
        FrameBuilder table = DataFrame.builder();
        add(table, "s", Type.STRING, () -> text(12));
        add(table, "part", Type.STRING, () -> text(3));
        add(table, "n", Type.INT32, () -> RANDOM.nextInt(-15, 16));
        add(table, "m", Type.INT32, () -> RANDOM.nextInt(1, 13));
        add(table, "big", Type.INT64, () -> RANDOM.nextLong() >> RANDOM.nextInt(64));
        add(table, "unit", Type.FLOAT64, () -> RANDOM.nextDouble(-1, 1));
        add(table, "x", Type.FLOAT64, () -> RANDOM.nextInt(-9999, 9999) / 8.0 * Math.pow(10, RANDOM.nextInt(-4, 17)));
        add(table, "price", Type.decimal(12, 2), () -> BigDecimal.valueOf(RANDOM.nextInt(), 2));
        add(table, "d", Type.DATE, FunctionsAgainstDuckDbTest::date);
        add(table, "t", Type.TIMESTAMP, FunctionsAgainstDuckDbTest::timestamp);
        add(table, "u", Type.TIMESTAMP, FunctionsAgainstDuckDbTest::timestamp);
        add(table, "i", Type.INSTANT, () -> timestamp().toInstant(ZoneOffset.UTC));
        add(table, "j", Type.STRING, () -> json(3));
        Pipeline.from(table.build()).into(ParquetSink.to(folder.resolve("table.parquet")));
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            sin(x) + cos(n) ~
            tan(unit) ~
            asin(unit) - acos(unit) + atan(x) ~
            atan2(unit, n) ~
            degrees(x) ~
            radians(n) * pi() ~
            log2(abs(x) + unit * unit) ~
            log1p(abs(x) + m) ~ ln(1 + abs(x) + m)
            [sign(x), sign(n), sign(price), sign(big)] ~
            [trim(s, part), ltrim(s, part), rtrim(s, part), ltrim(s), rtrim(s)] ~
            [lpad(s, n, 'é-'), rpad(s, n, part || '0')] ~
            lpad(s, 8) ~ lpad(s, 8, ' ')
            [left(s, n), right(s, n)] ~
            strpos(s, part) ~
            [sha256(s), md5(s)] ~
            [regexp_extract(s, '\\d+'), regexp_extract(s, '(a|b)(.*?)1', 2), regexp_extract(s, '([^ ]+)$', 1)] ~
            regexp_extract_all(s, '([ab])\\d?', 1) ~
            regexp_replace(s, '(a+)|(\\d)', '<\\2\\\\\\1\\0>') ~ regexp_replace(s, '(a+)|(\\d)', '<\\2\\\\\\1\\0>', 'g')
            [regexp_replace(s, 'a*', part, 'g'), regexp_replace(s, '\\b', '|', 'g'), regexp_replace(s, '^.', '', 'g')] ~
            regexp_replace(s, '[^a]', '', 'first') ~ regexp_replace(s, '[^a]', '')
            printf('%d|%,d|%+06d|%-4d|% d|%x|%X %%', big, big, n, n, n, m, m) ~
            printf('%f|%.2f|%,.1f|%012.3f|%.20f|%-9.1f|', x, x, x, unit, unit, unit) ~
            printf('%e|%.2e', x, unit) ~
            printf('%,.2f|%.4f', price, price) ~
            printf('%s|%5s|%-5s|', s, part, part) ~
            [json_extract_string(j, '$'), json_extract_string(j, 'a'), json_extract_string(j, '$.a.b')] ~
            [json_extract_string(j, '$[1]'), json_extract_string(j, '$."é c"[0]'), json_extract_string(j, '$[0].b')] ~
            strftime(t, '%Y-%m-%d %H:%M:%S.%f %y %j %I %p %a %A %b %B %U %W %V %G %u %w %-d %-m %-H %%') ~
            strftime(d, '%d.%m.%Y %H') ~
            strftime(i, '%Y%m%d %H%M', 'Asia/Kolkata') ~ strftime(timezone('Asia/Kolkata', i), '%Y%m%d %H%M')
            [date(t), date(d)] ~
            date(i, 'America/Denver') ~ date(timezone('America/Denver', i))
            make_date(n * 100, m, m + 16) ~
            [d + '1mo', d - '1y', add_months(d, n)] ~ [d + interval 1 month, d - interval 1 year, d + to_months(n)]::date[]
            add_months(t, n) ~ t + to_months(n)
            add_months(i, m, 'Europe/Berlin') ~ timezone('Europe/Berlin', timezone('Europe/Berlin', i) + to_months(m))
            [date_diff('year', t, u), date_diff('quarter', t, u), date_diff('month', d, u), date_diff('week', t, u)] ~
            [date_diff('day', t, u), date_diff('hour', t, d), date_diff('minute', t, u), date_diff('second', t, u)] ~
            [date_sub('year', t, u), date_sub('quarter', t, u), date_sub('month', t, u), date_sub('week', d, u)] ~
            [date_sub('day', t, u), date_sub('hour', t, d), date_sub('minute', t, u), date_sub('second', t, u)] ~
            split(s, 'a')[m // 4 : m // 2] ~ split(s, 'a')[m // 4 + 1 : m // 2]
            list_join([s, part, null], '--') ~ array_to_string([s, part, null], '--')
            {a: n, 'b c': [x, unit], c: {d: s}} ~
            """)
    void agrees(String ours, @Nullable String sql) throws SQLException {
        Path table = folder.resolve("table.parquet");
        Path expected = folder.resolve("expected.parquet");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("copy (select %s as result from '%s') to '%s'"
                    .formatted(sql == null ? ours : sql, table, expected));
        }

        assertSameRows(
                Pipeline.from(Parquet.read(table)).mutate("result = " + ours).select("result"),
                Pipeline.from(Parquet.read(expected)),
                EqualOptions.defaults().withTolerance(1e-14).withRelativeTolerance(1e-14));
    }

    private static void add(FrameBuilder table, String name, Type type, Supplier<Object> values) {
        table.add(
                name,
                type,
                Stream.generate(() -> RANDOM.nextInt(20) == 0 ? null : values.get())
                        .limit(ROWS)
                        .toArray());
    }

    private static String pick(String... choices) {
        return choices[RANDOM.nextInt(choices.length)];
    }

    private static String text(int longest) {
        return Stream.generate(() -> pick("a", "a", "b", "1", "2", " ", "€", "😀"))
                .limit(RANDOM.nextInt(longest))
                .collect(Collectors.joining());
    }

    /** Most are near the end of a month. */
    private static LocalDate date() {
        return LocalDate.of(RANDOM.nextInt(1990, 2030), RANDOM.nextInt(1, 13), 1)
                .plusDays(RANDOM.nextInt(4) == 0 ? RANDOM.nextInt(28) : RANDOM.nextInt(-4, 2));
    }

    private static LocalDateTime timestamp() {
        return date().atStartOfDay().plusNanos(RANDOM.nextInt(4) == 0 ? 0 : 1000 * RANDOM.nextLong(86_400_000_000L));
    }

    private static String json(int depth) {
        int kind = depth == 0 ? 0 : RANDOM.nextInt(5);
        if (kind == 0) {
            return pick("null", "true", "-12", "2.5", "\"\"", "\"x \\\" \\\\ é\\n\"", "\"" + text(5) + "\"");
        }
        List<String> parts = Stream.generate(
                        () -> (kind > 2 ? pick("\"a\": ", "\"b\":", "\"é c\" :") : "") + json(depth - 1))
                .limit(RANDOM.nextInt(4))
                .toList();
        return (kind > 2 ? "{ %s}" : "[%s ] ").formatted(String.join(", ", parts));
    }
}
