package io.dstream.transforms;

import static io.dstream.expr.Expr.col;
import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.expr.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ComparisonTest {
    private static final String TYPES = "io.dstream.transforms.EdgeValues#types";

    @ParameterizedTest
    @MethodSource(TYPES)
    void columnsCompareByTheirTrueValuesOrNotAtAll(Type left) {
        for (Type right : EdgeValues.types()) {
            List<Object> xs = new ArrayList<>();
            List<Object> ys = new ArrayList<>();
            boolean comparable = EdgeValues.dimension(left).equals(EdgeValues.dimension(right));
            List<Object> rights = comparable ? EdgeValues.of(right, new Random(4)) : List.of();
            for (Object x : EdgeValues.of(left, new Random(4))) {
                rights.forEach(y -> xs.add(x));
                ys.addAll(rights);
            }
            DataFrame pairs = DataFrame.builder()
                    .add("x", left, xs.toArray())
                    .add("y", right, ys.toArray())
                    .build();
            if (comparable) {
                assertComparisons(pairs, xs, ys);
            } else {
                assertThat(failure(pairs, rows -> rows.filter("x = y")))
                        .isInstanceOf(TypeException.class)
                        .hasMessageContainingAll(left.name(), right.name());
            }
        }
    }

    private static void assertComparisons(DataFrame pairs, List<Object> xs, List<Object> ys) {
        for (Operator operator : Operator.values()) {
            if (operator.isComparison()) {
                assertThat(evaluate(pairs, col("x").apply(operator, col("y"))))
                        .as("%s on %s", operator, pairs)
                        .isEqualTo(IntStream.range(0, xs.size())
                                .mapToObj(row -> RowAtATime.apply(operator, xs.get(row), ys.get(row)))
                                .toList());
            }
        }
        assertThat(evaluate(pairs, Expr.parse("x = y and hash(x) != hash(y)"))).doesNotContain(true);
    }

    @ParameterizedTest
    @MethodSource(TYPES)
    void listOfConstantsMatchesByTrueValue(Type type) {
        Random random = new Random(5);
        List<Object> values = EdgeValues.of(type, random);
        for (Type listed : EdgeValues.types()) {
            // A float literal is rounded to meet a float32.
            if (EdgeValues.dimension(type).equals(EdgeValues.dimension(listed))
                    && !(type.equals(Type.FLOAT32) && listed.equals(Type.FLOAT64))) {
                List<Object> items = EdgeValues.of(listed, random).stream()
                        .filter(Objects::nonNull)
                        .filter(item -> random.nextBoolean())
                        .toList();
                List<Boolean> expected = values.stream()
                        .map(x -> x == null ? null : items.stream().anyMatch(item -> EdgeValues.compare(x, item) == 0))
                        .toList();
                if (!items.isEmpty()) {
                    assertThat(evaluate(frameOf(type, values.toArray()), col("x").in(items.toArray())))
                            .as("%s in a list of %s", type, listed)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static List<Object> evaluate(DataFrame input, Expr expr) {
        return values(Pipeline.from(input).mutate("result", expr).memCopy(), "result");
    }
}
