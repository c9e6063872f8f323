package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.bind.RepeatedCalls;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedCallsTest {
    private static final DataFrame TEXTS = frameOf(Type.STRING, "1", "none", "22", "333", "4");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            case when length(x) = 1 then 10 when length(x) = 2 then 20 else length(x) end    ; 10 4 20 3 10
            case when x < '2' then x::int + 1 when x < '5' then x::int * x::int else 0 end   ; 2 0 484 110889 16
            if(x = '4', upper(x), '-') || upper(x) || if(x = 'none', upper(x), lower(x))     ; -11 -NONENONE -2222 -333333 444
            list_sum([1, 2] * length(x)) + length(x) * 10 + list_sum([1] * length(x))        ; 14 56 28 42 14
            split(x, 'o')[0] || split(x, 'o')[-1]                                            ; 11 nne 2222 333333 44
            if(x = 'none', left(x, 2), trim(x, '3')) || if(x > '2', left(x, 2), right(x, 1)) ; 11 nono 2222 33 44
            """)
    void aRepeatedCallGivesItsValueUnderAnyGuards(String expression, String expected) {
        assertThat(rows(TEXTS, rows -> rows.mutate("x = " + expression))).containsExactly(("x " + expected).split(" "));
    }

    @Test
    void assignmentsShareACallOnlyWhileItsColumnsAreTheSame() {
        assertThat(rows(
                        TEXTS,
                        rows -> rows.mutate(
                                        "a = if(x < '3', length(x), 0)",
                                        "b = length(x)",
                                        "x = x || '!'",
                                        "c = length(x)",
                                        "d = length(x) + b")
                                .select("a", "b", "c", "d")))
                .containsExactly("a,b,c,d", "1,1,2,3", "0,4,5,9", "2,2,3,5", "0,3,4,7", "0,1,2,3");
    }

    @Test
    void aCallThatAnEarlierAssignmentSkipsIsNotTakenFromTheLastChunk() {
        assertThat(rows(
                        TEXTS,
                        rows -> rows.mutate("a = if(x = '22', length(x), 0)", "b = length(x)")
                                .select("a", "b")))
                .containsExactly("a,b", "0,1", "0,4", "2,2", "0,3", "0,1");
    }

    @Test
    void aSharedCallFailsInTheAssignmentThatFirstSeesTheRow() {
        assertThat(failure(TEXTS, rows -> rows.mutate("a = if(x < '5', x::int, 0)", "b = x::int")))
                .hasMessageContainingAll("row 2", "column \"b\"", "none");
    }

    @Test
    void aggregatesShareACallUnderTheirOwnFilters() {
        assertThat(rows(
                        TEXTS,
                        rows -> rows.aggregate(
                                "a = sum(x::int) filter (where x < '3')", "b = max(x::int) filter (where x < '5')",
                                "c = sum(length(x))", "d = max(length(x))")))
                .containsExactly("a,b,c,d", "23,333,11,4");
    }

    @Test
    void aRowThatOnlyTheSecondCallSeesStillFails() {
        assertThat(failure(TEXTS, rows -> rows.filter("(x < '5' and x::int > 30) or x::int = 1")))
                .hasMessageContainingAll("row 2", "none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            upper(trim(x)) || upper(trim(x))           ; 1
            upper(trim(x)) || lower(trim(x)) || x::int ; 1
            round(x, 1) + round(x, 1.0)                ; 0
            abs(x) + list_map(xs, x -> abs(x))[0]      ; 0
            """)
    void onlyTheOutermostOfEqualCallsIsShared(String expression, int count) {
        assertThat(RepeatedCalls.in(List.of(Expr.parse(expression))).count()).isEqualTo(count);
    }
}
