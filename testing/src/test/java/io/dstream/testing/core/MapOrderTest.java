package io.dstream.testing.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class MapOrderTest {
    /** No hash puts them in this order. */
    private static final List<String> SORTED = List.of("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "yak");

    private static final List<String> GIVEN = List.of("yak", "bee", "hen", "ant", "gnu", "cat", "fox", "dog", "eel");
    private static final Pipeline ROWS = Pipeline.from(Csv.parse("v\n1\n"));

    private static <V> Map<String, V> linked(Function<String, V> value) {
        Map<String, V> map = new LinkedHashMap<>();
        GIVEN.forEach(name -> map.put(name, value.apply(name)));
        return map;
    }

    @Test
    void columnsComeInTheOrderOfAMapThatHasOneAndElseByName() {
        Map<String, Expr> sums = linked(name -> Expr.parse("sum(v)"));

        assertThat(ROWS.aggregate(Collections.unmodifiableMap(sums)).schema().names())
                .isEqualTo(GIVEN);
        assertThat(ROWS.aggregate(Map.copyOf(sums)).schema().names()).isEqualTo(SORTED);
        assertThat(ROWS.window(Over.group(), Map.copyOf(sums))
                        .drop("v")
                        .schema()
                        .names())
                .isEqualTo(SORTED);
    }

    @Test
    void soDoTheNamesInAPlan() {
        for (Pipeline step : List.of(
                ROWS.rename(Map.copyOf(linked(name -> name + 2))),
                ROWS.convert(Map.copyOf(linked(name -> Type.INT8))),
                ROWS.lagChunk(Map.copyOf(linked(name -> 1))))) {
            assertThat(step.toString()).containsSubsequence(SORTED);
        }
    }
}
