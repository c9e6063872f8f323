package io.dstream.testing.differential;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.UserFunction;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.window.Over;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The very same text goes to a step and to DuckDB. */
class SqlSpellingsTest {
    private static final List<String> LETTERS = List.of("a", "a", "b", "A", "é", "Σ", "İ", "😀", "%", "aaaaaaaab");
    private static final List<String> PARTS_OF_PATTERNS =
            List.of("%", "%", "%", "%", "_", "_", "a", "a", "b", "É", "σ", "i", "!%", "!a", "aaaaaaaab");

    private static String table;
    private static DataFrame rows;

    @BeforeAll
    static void makeRows() throws SQLException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> values = new ArrayList<>();
        for (int row = 0; row < 800; row++) {
            values.add("(" + row + ", " + random.nextInt(40) + ", nullif(" + random.nextInt(9) + ", 0), "
                    + text(LETTERS, random) + ", " + text(PARTS_OF_PATTERNS, random) + ")");
        }
        table = "(select n::bigint n, k::bigint k, v::bigint v, s, p from (values " + String.join(", ", values)
                + ") t(n, k, v, s, p))";
        rows = AgainstDuckDbTest.query("from " + table);
    }

    private static String text(List<String> parts, SplittableRandom random) {
        StringBuilder text = new StringBuilder("'");
        for (int count = random.nextInt(6); count > 0; count--) {
            text.append(parts.get(random.nextInt(parts.size())));
        }
        return random.nextInt(20) == 0 ? "null" : text + "'";
    }

    @Test
    void valuesOfRowsAgree() throws SQLException {
        String[] columns = named(
                "(s like p)::bigint",
                "(s not like p escape '!')::bigint",
                "(s ilike p)::bigint",
                "(s ilike '%' || p || '%' escape '!')::bigint",
                "(s like '%a_b%')::bigint",
                "s || v + 1 || p || 1 || 2 || 3 || 4 || 5 || 6 || k",
                "if(v > 4, s, p)",
                "ifnull(nullif(v, 3), -1)",
                "power(v::double, 2) + ln(1)",
                "substring(v::varchar || s, 2, len(p))");
        assertAgree(input -> input.mutate(columns).drop("n,k,v,s,p"), "select %s from %s order by n", columns);
    }

    @Test
    void aggregatesAgree() throws SQLException {
        String[] columns = named(
                "count(*)",
                "count(*) filter (where s like 'a%')",
                "count(distinct s) filter (where v > 2)",
                "avg(v) filter (where s is null)",
                "max(s) filter (where v = 1)",
                "stddev(v) + variance(n) filter (where v < 5)",
                "quantile_cont(n, 0.25) filter (where v > 6)");
        assertAgree(
                input -> input.aggregate(List.of("k"), columns).drop("k"),
                "select %s from %s group by k order by min(n)",
                columns);
    }

    @Test
    void filtersOfAggregatesThatKeepNullsAgree() throws SQLException {
        String[] columns = named(
                "first(v%s) filter (where s like 'a%%')",
                "last(s%s) filter (where v = 3)", "len(array_agg(v%s) filter (where s like 'b%%'))");
        assertAgree(
                input -> input.aggregate(List.of("k"), formatted(columns, "")).drop("k"),
                "select %s from %s group by k order by min(n)",
                formatted(columns, " order by n"));
        assertAgree(
                input -> input.window(Over.group().by("k"), formatted(columns, ""))
                        .select("c?"),
                "select c0, c1, c2 from (select k, %1$s from %2$s group by k) join %2$s using (k) order by n",
                formatted(columns, " order by n"));
    }

    private static String[] formatted(String[] texts, String order) {
        return Stream.of(texts).map(text -> text.formatted(order)).toArray(String[]::new);
    }

    @Test
    void selectTakesNamedExpressions() throws SQLException {
        String[] columns = {"v as k, n", "k as v", "substr(s, 1, 2) as s"};
        assertAgree(input -> input.select(columns), "select %s from %s order by n", columns);
    }

    @Test
    void filteredAggregatesOfWindowsAgree() throws SQLException {
        String[] calls = {
            "count(*) filter (where v > 4)",
            "avg(n) filter (where s like '%a')",
            "first(s) filter (where v = 2)",
            "last(s) filter (where v > 6)"
        };
        assertAgree(
                input -> input.window(Over.expanding().by("k"), named(calls)).select("c?"),
                "select %s from %s window w as (partition by k order by n) order by n",
                named(Stream.of(calls)
                        .map(call -> call.replace("first(s", "arg_min_null(s, n")
                                        .replace("last(s", "arg_max_null(s, n") + " over w")
                        .toArray(String[]::new)));
    }

    @Test
    void filterGuardsTheArgument() {
        Pipeline total =
                Mode.all().get(0).csv("s\n4\nnone\n5\n").aggregate("sum(s::int) filter (where s != 'none') as total");
        assertThat(total.getCol("total")).hasToString("int64[9]");
    }

    @Test
    void functionOfTheUserHidesAnAlias() {
        UserFunction own = UserFunction.ofDouble("ln", List.of(Type.FLOAT64), in -> 7);
        assertThat(Pipeline.from(rows).using(own).head(1).mutate("y = ln(n)").getCol("y"))
                .hasToString("float64[7.0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            abs(v) filter (where v > 1)     ; Only the call of an aggregate
            lag(v) filter (where v > 1)     ; Only the call of an aggregate
            summ(v) filter (where v > 1)    ; Did you mean "sum"
            sum(v) filter (where v)         ; needs a bool
            v like 'a' as y                 ; like needs text
            s like p escape 'ab' as y       ; one ASCII sign
            split(s, 'a') || s as y         ; || needs text
            """)
    void misuseIsRefused(String text, String message) {
        assertThatThrownBy(() -> Pipeline.from(rows).window(text).schema())
                .isInstanceOf(PlanException.class)
                .hasMessageContaining(message);
    }

    private static String[] named(String... values) {
        String[] columns = new String[values.length];
        for (int index = 0; index < values.length; index++) {
            columns[index] = values[index] + " as c" + index;
        }
        return columns;
    }

    private static void assertAgree(UnaryOperator<Pipeline> steps, String query, String[] columns) throws SQLException {
        DataFrame expected = AgainstDuckDbTest.query(String.format(query, String.join(", ", columns), table));
        List<Mode> modes = Mode.all();
        for (int index = modes.size() - 1; index >= 0; index -= 3) {
            Mode mode = modes.get(index);
            assertSameRows(
                    steps.apply(mode.from(rows)),
                    expected,
                    EqualOptions.defaults().withRelativeTolerance(1e-12));
        }
    }
}
