package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Branches are written over one another, which must leave nothing of those beneath. */
class BranchesTest {
    private static final DataFrame INPUT = DataFrame.builder()
            .add("i", Type.INT64, new Object[] {1L, null, 3L, null})
            .add("j", Type.INT64, new Object[] {null, 20L, 30L, null})
            .add("s", Type.STRING, new Object[] {"a", null, "c", null})
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            if(i = 1, 7, j)                                          ; 7 20 30 ?
            if(i > 0, j, 0)                                          ; ? 0 30 0
            if(j > 0, j * 0.25 + 0.25, null)                         ; ? 5.25 7.75 ?
            case when i = 1 then null when j > 0 then j else i end   ; ? 20 30 ?
            case when i = 1 then 'one' when j > 0 then s else '-' end ; one ? c -
            if(i = 1, [i], [9])[0]                                   ; 1 9 9 9
            coalesce(i, j)                                           ; 1 20 3 ?
            coalesce(null, i, j, 0)                                  ; 1 20 3 0
            coalesce(5, i)                                           ; 5 5 5 5
            coalesce(s, j::string, '-')                              ; a 20 c -
            coalesce(if(i = 1, [i], null), if(j > 0, [j], null))[0]  ; 1 20 30 ?
            if(i > 0, coalesce(i, cast(s as int64)), 0)              ; 1 0 3 0
            """)
    void eachRowHasTheValueOfItsOwnBranch(String expression, String expected) {
        assertThat(rows(
                        INPUT,
                        rows -> rows.mutate("z = " + expression)
                                .mutate("z = concat(z::string, if(z is null, '?', ''))")
                                .select("z")))
                .containsExactly(("z " + expected).split(" "));
    }
}
