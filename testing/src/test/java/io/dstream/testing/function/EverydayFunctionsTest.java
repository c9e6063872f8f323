package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;

import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;

class EverydayFunctionsTest {
    private static final String EXPORT = """
            ok,price,day,details
            true,"$1,204.50",31,"{""a"": [1, {""b"": ""x""}]}"
            false,free,32,"{""a"": [1,"
            true,,,
            false,5k,0,[1] [2]
            true,(4.5),1,"{""a"": [1, {""b"": [2, 3]}]}"
            """;

    @EveryMode
    void rowsThatAGuardRulesOutDoNotFail(Mode mode) {
        Pipeline result = mode.csv(EXPORT)
                .mutate("price = case when ok then printf('%,.1f', parse_number(price)) end")
                .mutate("day = case when ok then strftime(make_date(2026, 1, day) + '1mo', '%-d %b') end")
                .mutate("details = case when ok then json_extract_string(details, '$.a[1].b') end");

        assertRows(result, """
                ok,price,day,details
                true,"1,204.5",28 Feb,x
                false,,,
                true,,,
                false,,,
                true,-4.5,1 Feb,"[2,3]"
                """);
    }

    @EveryMode
    void badJsonDoesNotDisturbTheRowsAfterIt(Mode mode) {
        Pipeline result = mode.csv(EXPORT)
                .mutate("b = json_extract_string(details, '$.a[1].b', 'null')")
                .aggregate("found = list_join(list(b), ' ')", "days = list_join([min(day), max(day)], ' to ')");

        assertRows(result, """
                found,days
                "x [2,3]",0 to 32
                """);
    }

    @EveryMode
    void aColumnWithNoValuesTakesTheTypeOfTheAlternativesAfterIt(Mode mode) {
        Pipeline result = mode.csv("n,e\n1,\n2,\n")
                .mutate("a = ifnull(e, 0) + 1", "b = if(n > 1, e, 2.5)", "c = [e, n]", "d = coalesce(e, 'none')");

        assertRows(result, """
                n,e,a,b,c,d
                1,,1,2.5,"[null,1]",none
                2,,1,,"[null,2]",none
                """);
    }
}
