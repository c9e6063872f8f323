package io.dstream.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.Remedy;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.jsonl.Jsonl;
import org.junit.jupiter.api.Test;

/** The errors of both text formats carry their place, column, value and remedies as data. */
class TextErrorDataTest {
    private static DataException failureOf(Source source) {
        return catchThrowableOfType(DataException.class, source::memCopy);
    }

    @Test
    void csvMisfitHasItsDataAndBothWordings() {
        DataException failure = failureOf(Csv.parse("gear\n1\nhigh\n").type("gear", Type.INT64));

        assertThat(failure.place()).contains(Place.line("text", 3));
        assertThat(failure.column()).contains("gear");
        assertThat(failure.diagnostic().value()).isEqualTo("high");
        assertThat(failure.remedies()).extracting(Remedy::option).containsExactly("null", "bad-rows");
        assertThat(failure.getMessage())
                .contains("nullText()", "badRows(BadRows.divertTo(file))")
                .doesNotContain("--");
        assertThat(failure.diagnostic().withFlags()).contains("--null", "--bad-rows FILE");
    }

    @Test
    void jsonlMisfitHasItsData() {
        DataException failure =
                failureOf(Jsonl.parse("{\"gear\":1}\n\n{\"gear\":\"high\"}").type("gear", Type.INT64));

        assertThat(failure.place()).contains(Place.line("text", 3));
        assertThat(failure.column()).contains("gear");
        assertThat(failure.diagnostic().value()).isEqualTo("high");
    }

    @Test
    void objectThatIsCutOffBetweenTokensOrInAStringIsCalledSo() {
        String line = "{ \"a\" : [ 1 , { \"b\" : \"c\\n\" } ] , \"d\" : 2 }";
        for (int length = 1; length < line.length(); length++) {
            DataException failure = failureOf(Jsonl.parse("{}\n" + line.substring(0, length)));

            assertThat(failure).as(line.substring(0, length)).hasMessageContaining("does not end on its line");
            assertThat(failure.place()).contains(Place.line("text", 2));
        }
    }
}
