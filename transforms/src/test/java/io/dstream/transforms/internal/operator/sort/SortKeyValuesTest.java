package io.dstream.transforms.internal.operator.sort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.RecordSource;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The columns of a key are read back from its words, and must come out as they went in. */
class SortKeyValuesTest {
    private static final long HUGE = 1L << 62;

    record Row(
            @Nullable Long whole,
            @Nullable Double real,
            @Nullable String text) {}

    private static List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (String text : Arrays.asList("seven..", null, "", "\0", "seven..\0", "é".repeat(7), "long".repeat(40))) {
            for (Double real : Arrays.asList(0.0, Double.NaN, null, -0.0, -1.5)) {
                for (Long whole : Arrays.asList(HUGE, null, -HUGE, HUGE - 1, ~HUGE, Long.MAX_VALUE, Long.MIN_VALUE)) {
                    rows.add(new Row(whole, real, text));
                }
            }
        }
        return rows;
    }

    private static <T extends Comparable<T>> Comparator<@Nullable T> order(boolean descending) {
        return nullsLast(descending ? Comparator.<T>reverseOrder() : Comparator.<T>naturalOrder());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void edgesOfEachTypeSurviveASort(boolean descending) {
        String direction = descending ? ":desc" : ":asc";
        List<Row> expected = rows();
        expected.sort(comparing(Row::whole, SortKeyValuesTest.<Long>order(descending))
                .thenComparing(
                        row -> row.real() == null ? null : row.real() + 0.0,
                        SortKeyValuesTest.<Double>order(descending))
                .thenComparing(Row::text, SortKeyValuesTest.<String>order(descending)));

        List<Row> sorted = Pipeline.from(RecordSource.of(Row.class, rows()))
                .sort("whole" + direction, "real" + direction, "text" + direction)
                .records(Row.class)
                .toList();

        assertThat(sorted).isEqualTo(expected);
    }
}
