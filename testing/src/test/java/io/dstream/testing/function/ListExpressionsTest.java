package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListExpressionsTest {
    /** Cells are separated by bars, and an empty one is null. */
    private static final String TABLE = """
            k|xs|ys|r|rs|m|t
            2|[3,null,1]|[1.5,2,4]|{"a":1,"b c":["p","q"]}|[{"v":1},null]|[[1,2],[],[3]]|a,b,,c
            0|[]|[]|{"b c":[]}|[]|[null]|é
            ||[7]||||
            """;

    private static Pipeline table(Mode mode) {
        return mode.from(Csv.parse(TABLE)
                .delimiter("|")
                .type("xs", Type.parse("list<int64>"))
                .type("ys", Type.parse("list<float64>"))
                .type("r", Type.parse("record<a: int32, \"b c\": list<string>>"))
                .type("rs", Type.parse("list<record<v: int64>>"))
                .type("m", Type.parse("list<list<int64>>")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.a                                  | int32            | 1 null null
            R."b c"[1]                           | string           | q null null
            rs.v                                 | list<int64>      | [1,null] [] null
            [k, 1.5, null]                       | list<float64>    | [2.0,1.5,null] [0.0,1.5,null] [null,1.5,null]
            [k, 7]                               | list<int64>      | [2,7] [0,7] [null,7]
            [t, 'z'][k]                          | string           | null é null
            [xs, [k], []]                        | list<list<int64>> | [[3,null,1],[2],[]] [[],[0],[]] [null,[null],[]]
            coalesce(xs, [])                     | list<int64>      | [3,null,1] [] []
            xs = []                              | bool             | false true null
            [1, 2] * k                           | list<int64>      | [2,4] [0,0] [null,null]
            list_filter([1, 2, 3], x -> x > k)   | list<int64>      | [3] [1,2,3] []
            list_map(xs, x -> [x, k][1:])        | list<list<int64>> | [[2],[2],[2]] [] null
            xs[1:]                               | list<int64>      | [null,1] [] null
            xs[:-1]                              | list<int64>      | [3,null] [] null
            xs[-9:k]                             | list<int64>      | [3,null] [] null
            m[2:1]                               | list<list<int64>> | [] [] null
            [4, 5, 6][k:]                        | list<int64>      | [6] [4,5,6] null
            list_join(xs, '+')                   | string           | 3+1  null
            list_join(['x', 'y'], t)             | string           | xa,b,,cy xéy null
            {n: k, 'a b': xs[:1], c: {d: 1}}     | record<n: int64, "a b": list<int64>, c: record<d: int64>> | {"n":2,"a b":[3],"c":{"d":1}} {"n":0,"a b":[],"c":{"d":1}} {"n":null,"a b":null,"c":{"d":1}}
            {a: 1, b: 'x'}.b                     | string           | x x x
            list_map(xs, x -> {x: x, k: k}).k    | list<int64>      | [2,2,2] [] null
            xs[0]                                | int64            | 3 null null
            xs[-1] + xs[k]                       | int64            | 2 null null
            xs[3]                                | int64            | null null null
            m[0][1]                              | int64            | 2 null null
            -xs[0]                               | int64            | -3 null null
            xs * 2 + k                           | list<int64>      | [8,null,4] [] null
            10 - xs                              | list<int64>      | [7,null,9] [] null
            -xs / 2                              | list<float64>    | [-1.5,null,-0.5] [] null
            xs + ys                              | list<float64>    | [4.5,null,5.0] [] null
            ys * xs                              | list<float64>    | [4.5,null,4.0] [] null
            m * k                                | list<list<int64>> | [[2,4],[],[6]] [null] null
            m + m                                | list<list<int64>> | [[2,4],[],[6]] [null] null
            length(xs)                           | int64            | 3 0 null
            contains(xs, 1)                      | bool             | true false null
            contains(ys, k)                      | bool             | true false null
            contains(split('x;é', ';'), t)       | bool             | false true null
            split(t, ',')                        | list<string>     | ["a","b","","c"] ["é"] null
            split(concat('é', k), '')            | list<string>     | ["é","2"] ["é","0"] ["é"]
            list_sum(xs)                         | int64            | 4 null null
            list_sum(ys)                         | float64          | 7.5 null 7.0
            list_mean(xs)                        | float64          | 2.0 null null
            list_min(xs)                         | int64            | 1 null null
            list_max(split(t, ','))              | string           | c é null
            list_sort(xs)                        | list<int64>      | [1,3,null] [] null
            list_sort(m)                         | list<list<int64>> | [[],[1,2],[3]] [null] null
            list_filter(xs, x -> x > k)          | list<int64>      | [3] [] null
            list_filter(split('a,é', ','), x -> x != t) | list<string> | ["a","é"] ["a"] []
            list_map(xs, k -> k is null)         | list<bool>       | [false,true,false] [] null
            list_map(xs, x -> t)                 | list<string>     | ["a,b,,c","a,b,,c","a,b,,c"] [] null
            list_map(xs, x -> 7)                 | list<int64>      | [7,7,7] [] null
            list_map(xs, x -> x / list_sum(xs))  | list<float64>    | [0.75,null,0.25] [] null
            list_map(xs, x -> ys[x])             | list<float64>    | [null,null,2.0] [] null
            list_map(m, v -> list_map(v, x -> x * length(v) + k)) | list<list<int64>> | [[4,6],[],[5]] [null] null
            list_map(m, x -> list_filter(x, x -> contains(xs, x))) | list<list<int64>> | [[1],[],[3]] [null] null
            coalesce(xs, ys)                     | list<float64>    | [3.0,null,1.0] [] [7.0]
            case when k = 0 then r end           | record<a: int32, "b c": list<string>> | null {"a":null,"b c":[]} null
            xs > ys                              | bool             | true false null
            hash(xs) = hash(cast(xs as list<float32>)) | bool       | true true null
            try_cast(ys as list<uint8>)          | list<uint8>      | [null,2,4] [] [7]
            cast(rs[0] as record<w: bool, v: string>) | record<w: bool, v: string> | {"w":null,"v":"1"} null null
            cast(cast(m as string) as list<list<decimal(2,1)>>)[2] | list<decimal(2,1)> | [3.0] null null
            case when k = 0 then xs * 9223372036854775807 end | list<int64> | null [] null
            list_map(xs, x -> case when x > 5 then k * 9223372036854775807 else x end) | list<int64> | [3,null,1] [] null
            """)
    void gives(String formula, String type, String values) {
        assertThat(Expr.parse(Expr.parse(formula).toString())).isEqualTo(Expr.parse(formula));
        for (Mode mode : Mode.all().subList(0, 5)) {
            Column result = table(mode).mutate("y = " + formula).memCopy().column("y");

            assertThat(result.type()).hasToString(type);
            assertThat(IntStream.range(0, result.size()).mapToObj(result::text).collect(Collectors.joining(" ")))
                    .isEqualTo(values);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.aa                           | No field "aa". Did you mean "a"?
            Sepal.Length                   | Put a name that has a point in double quotes
            k.a                            | needs a record, but "k" is an int64
            t[0]                           | An index needs a list
            xs[0.5]                        | An index needs an integer
            list_sum(m)                    | list_sum needs a list of numbers
            list_map(xs, 2)                | as in list_map(xs, x -> x > 0)
            abs(x -> x)                    | can only be the second of two arguments
            list_filter(xs, x -> x)        | list_filter needs a bool
            list_map(xs, x -> sum(x))      | Use list_sum
            contains(xs, 'a')              | Cannot look for
            cast(r as record<a: int32>)    | a record to one that has all its fields
            cast(ys as list<int8>)         | row 1, column "y": 1.5 is not an int8
            list_map(ys, x -> cast(x * 20 as int8)) | row 3, column "y": 140.0 is not an int8
            xs + rs.v                      | row 1, column "y": lists of 3 and 2 elements
            list_sum(xs * 3000000000000000000) | is beyond the range of int64
            """)
    void refuses(String formula, String message) {
        assertThatThrownBy(
                        () -> table(Mode.all().get(0)).mutate("y = " + formula).memCopy())
                .hasMessageContaining(message);
    }

    @Test
    void builderMakesWhatTheTextDoes() {
        Expr x = Expr.col("x");

        assertThat(Expr.col("r")
                        .field("xs")
                        .listFilter("x", x.gt(2))
                        .listMap("x", x.times(2))
                        .get(-1))
                .isEqualTo(Expr.parse("list_map(list_filter(r.xs, x -> x > 2), x -> x * 2)[-1]"));
    }

    @EveryMode
    void byGathersTheOtherColumnsWithinSegments(Mode mode) {
        Pipeline rows = mode.csv("s,a\nx,1\nx,2\nx,3\ny,\n");

        assertRows(rows.by(), "s,a\n\"[\"\"x\"\",\"\"x\"\",\"\"x\"\",\"\"y\"\"]\",\"[1,2,3,null]\"\n");
        assertRows(rows.segment("s").by("odd = a % 2"), "s,odd,a\nx,1,\"[1,3]\"\nx,0,[2]\ny,,[null]\n");
        assertRows(rows.select("s").segment("s").by(), "s\nx\ny\n");
        assertRows(rows.head(3).aggregate("d = list_map(list(a), v -> v - mean(a))"), "d\n\"[-1.0,0.0,1.0]\"\n");
        Contract.checkStep(mode, rows.memCopy(), table -> table.by("s"));
    }

    @EveryMode
    void listsHaveALeastAndAGreatest(Mode mode) {
        assertRows(
                table(mode).aggregate("low = min(xs)", "high = max(ys)", "n = count(xs)"), "low,high,n\n[],[7.0],2\n");
    }

    @EveryMode
    void ungroupPairsListsAndRepeatsTheRest(Mode mode) {
        assertRows(table(mode).head(2).select("k", "xs", "ys", "m").ungroup("xs", "ys"), """
                k,xs,ys,m
                2,3,1.5,"[[1,2],[],[3]]"
                2,,2.0,"[[1,2],[],[3]]"
                2,1,4.0,"[[1,2],[],[3]]"
                """);
    }

    @EveryMode
    void unequalListsFailOnlyAfterTheRowsBefore(Mode mode) {
        Pipeline pairs = table(mode).select("xs", "ys").ungroup();

        assertThat(pairs.head(3).memCopy().numObs()).isEqualTo(3);
        assertThatThrownBy(pairs::memCopy)
                .hasMessageContaining("row 3, ungroup: \"xs\" has 0 elements, but \"ys\" has 1");
    }

    @EveryMode
    void ungroupKeepsTheContract(Mode mode) {
        Contract.checkStep(
                mode,
                table(mode).memCopy(),
                rows -> rows.segment("k").ungroup("m").ungroup("m").ungroup("ys"));
    }

    @Test
    void longListIsUngroupedInPieces() {
        Column lists = Column.of(
                Type.listOf(Type.INT64), LongStream.range(0, 20_000).boxed().toList(), List.of(5));
        Pipeline rows = Pipeline.from(DataFrame.builder().add("x", lists).build())
                .mutate("n = length(x)")
                .ungroup();

        assertRows(rows.aggregate("x = sum(x)", "n = sum(n)"), "x,n\n199990005,400000001\n");
    }
}
