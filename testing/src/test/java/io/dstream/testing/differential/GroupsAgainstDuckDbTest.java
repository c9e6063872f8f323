package io.dstream.testing.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Functions of groups and steps by key on random tables, here and in SQL. The last two tables outgrow a small budget. */
class GroupsAgainstDuckDbTest {
    private static final int SMALL_TABLES = Integer.getInteger("dstream.groups", 12);

    private static Connection duckDb;

    private int seed;
    private Twin table;
    private String key;
    private String x;
    private String y;
    private String amount;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, SMALL_TABLES + 2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aggregates(int seed) throws SQLException {
        draw(seed);
        String[] ours = each(
                "a = arg_min(#x, #y)",
                "b = arg_max(#y, #v)",
                "c = mode(#x)",
                "d = mode(#y)",
                "e = string_agg(#v, '; ')",
                "f = floor(1e4 * cov(#v, #v * #v) + 0.123)");
        String theirs =
                "arg_min(#x, #y order by o), arg_max(#y, #v order by o), mode(#x order by o), mode(#y order by o),"
                        + " string_agg(#v, '; ' order by o), floor(1e4 * covar_samp(#v, #v * #v) + 0.123), min(o) as o";

        check(rows -> rows.aggregate(List.of(key), ours), "select #k, " + theirs + " from t group by #k");
        check(rows -> rows.aggregate(ours), "select " + theirs + " from t");
        check(
                rows -> rows.aggregate(List.of(key), ours[0], ours[1]),
                "select #k, arg_min(#x, #y order by o), arg_max(#y, #v order by o), min(o) as o from t group by #k");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void subtotals(int seed) throws SQLException {
        draw(seed);
        String[] ours = each("n = count()", "d = count_distinct(#y)", "m = median(#v)");
        String sql =
                "select p, q, grouping(p, q) as g, count(*), count(distinct #y), median(#v), row_number() over (order by g, min(o)) as o"
                        + " from (select *, #k as p, #x as q from t) group by %s (p, q)";
        List<String> keys = List.of(each("p = #k", "q = #x"));

        check(rows -> rows.rollup(keys, ours), sql.formatted("rollup"));
        check(rows -> rows.cube(keys, ours), sql.formatted("cube"));
        check(
                rows -> rows.cube(
                        keys,
                        each(
                                "n = count(#y)",
                                "s = sum(#v)",
                                "m = mean(#v)",
                                "i = mean(cast(4 * #v as int64))",
                                "e = max(#y)")),
                sql.replace(
                                "count(*), count(distinct #y), median(#v)",
                                "count(#y), sum(#v), avg(#v), avg(4 * #v), max(#y)")
                        .formatted("cube"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void positionsInGroups(int seed) throws SQLException {
        draw(seed);
        int parts = 1 + seed % 7;
        String[] ours = each(
                "a = dense_rank(#x)",
                "b = ntile(" + parts + ")",
                "c = lag(#x, 2, #x)",
                "d = lead(#v, 1, -1)",
                "e = mode(#y)");

        check(
                rows -> rows.window(Over.group().by(key), ours),
                "select * exclude (o), case when #x is not null then dense_rank() over (partition by #k order by #x nulls last) end,"
                        + " ntile(" + parts + ") over w, lag(#x, 2, #x) over w, lead(#v, 1, -1) over w,"
                        + " (select mode(#y order by o) from t as u where u.#k is not distinct from t.#k), o from t window w as (partition by #k order by o)");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void centeredFrames(int seed) throws SQLException {
        draw(seed);
        int size = 2 + seed % 6;
        int fewest = 1 + seed / 2 % size;
        Over over = Over.rows(size).center().by(key);
        String frame = ", o from t window w as (partition by #k order by o rows between %d preceding and %d following)"
                .formatted(size / 2, (size - 1) / 2);
        UnaryOperator<String> orNull = call -> ", case when count(*) over w >= #n then " + call + " over w end";

        check(
                rows -> rows.window(
                        over.minRows(fewest),
                        each("a = sum(#v)", "b = first(#x)", "c = max(#y)", "d = median(#v)", "e = count()")),
                Stream.of("sum(#v)", "first(#x)", "max(#y)", "median(#v)", "count(*)")
                        .map(orNull)
                        .collect(Collectors.joining("", "select * exclude (o)", frame))
                        .replace("#n", "" + fewest));
        check(
                rows -> rows.window(over, each("a = arg_max(#x, #v)", "b = last(#y)")),
                Stream.of("arg_max(#x, #v order by o)", "last(#y)")
                        .map(orNull)
                        .collect(Collectors.joining("", "select * exclude (o)", frame))
                        .replace("#n", "" + size));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void stepsByKey(int seed) throws SQLException {
        draw(seed);
        String window = " from t window w as (partition by #k order by o) qualify row_number() over w ";
        List<String> keys = List.of(key);

        check(rows -> rows.head(keys, 2, 1), "select *" + window + "between 2 and 3");
        check(
                rows -> rows.sort(amount + ":desc").head(keys, 2, 0),
                "select * replace (row_number() over (order by #v desc nulls last, o) as o)"
                        + window.replace("order by o", "order by #v desc nulls last, o") + "<= 2");
        check(rows -> rows.distinctLast(key), "select *" + window.replace("order by o", "order by o desc") + "= 1");
        check(
                rows -> rows.lagChunk(keys, Map.of(x, 2)).select(each("#k", "#x_lag1", "#x_lag2")),
                "select #k, lag(#x) over w, lag(#x, 2) over w, o" + window + "> 2");
        check(
                rows -> rows.diffChunk(keys, Map.of(amount, 2)).select(each("#k", "#v_d2")),
                "select #k, #v - 2 * lag(#v) over w + lag(#v, 2) over w, o" + window + "> 2");
    }

    private void draw(int newSeed) {
        Random random = new Random(newSeed * 31L);
        seed = newSeed;
        table = new RandomSteps(seed, seed < SMALL_TABLES ? 60 : 8000).table();
        List<String> names = table.schema().names();
        key = names.get(random.nextInt(names.size() - 1));
        x = names.get(names.size() - 2);
        y = names.get(random.nextInt(names.size()));
        amount = names.get(names.size() - 1);
    }

    private String[] each(String... texts) {
        return Stream.of(texts)
                .map(text -> text.replace("#k", key)
                        .replace("#x", x)
                        .replace("#y", y)
                        .replace("#v", amount))
                .toArray(String[]::new);
    }

    private void check(UnaryOperator<Pipeline> step, String sql) throws SQLException {
        Twin result = table.then(step, each(sql)[0]);
        List<List<Object>> expected = result.rowsIn(duckDb);
        List<Mode> modes = Mode.all();
        List<Pipeline> runs = seed < SMALL_TABLES
                ? IntStream.of(0, 5, 7)
                        .mapToObj(more -> result.pipeline().apply(modes.get((seed + more) % modes.size())))
                        .toList()
                : List.of(result.pipeline()
                        .apply(modes.get(0))
                        .with(Settings.defaults()
                                .withThreads(seed % 2 == 0 ? 2 : 16)
                                .withMemory(1 << 20)));
        for (Pipeline run : runs) {
            try (Dstream cursor = run.open()) {
                cursor.next();
                cursor.reset();
                List<List<Object>> rows = new ArrayList<>();
                while (cursor.next()) {
                    rows.addAll(Twin.rowsOf(cursor.chunk()));
                }
                assertThat(rows).as(run::explain).isEqualTo(expected);
            }
        }
    }
}
