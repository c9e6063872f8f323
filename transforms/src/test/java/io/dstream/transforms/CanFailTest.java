package io.dstream.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CanFailTest {
    private static final Schema SCHEMA = Schema.of(
            new Field("n", Type.INT64),
            new Field("small", Type.INT32),
            new Field("x", Type.FLOAT64),
            new Field("price", Type.decimal(15, 2)),
            new Field("day", Type.DATE),
            new Field("s", Type.STRING));

    private final Random random = new Random(18);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n in (1, 2) and not x between 0 and n or s is null",
                "n % 7 = 0 and n // 10 > small * small",
                "n < 0.5 * x / n",
                "price * (1 - price) > 100",
                "year(day) = 2026 and day - day > 3",
                "starts_with(lower(s), 'a') or substr(s, n, 2) = concat(s, n)",
                "case when x > 0 then x else 0 end > coalesce(try_cast(s as float64), 1)"
            })
    void ordinaryConditionsCannotFail(String condition) {
        assertThat(Evaluator.ofCondition("filter", Expr.parse(condition), SCHEMA)
                        .canFail())
                .isFalse();
    }

    @Test
    void whatCannotFailTakesTheEdgesOfEveryPairOfTypes() {
        List<Type> types = new ArrayList<>(EdgeValues.types());
        types.addAll(List.of(Type.decimal(4, 2), Type.decimal(18, 0), Type.decimal(20, 1), Type.decimal(38, 10)));
        int infallible = 0;
        for (Type left : types) {
            for (Type right : types) {
                Chunk chunk = everyPair(left, right);
                for (String text : List.of(
                        "a + b",
                        "a - b",
                        "a * b",
                        "a / b",
                        "a // b",
                        "a % b",
                        "a // -1",
                        "-a",
                        "abs(a)",
                        "coalesce(a, b)",
                        "cast(a as " + right + ")")) {
                    Evaluator evaluator;
                    try {
                        evaluator = Evaluator.of(new Assignment("y", Expr.parse(text)), chunk.schema());
                    } catch (PlanException wrongTypes) {
                        continue;
                    }
                    if (!evaluator.canFail()) {
                        infallible++;
                        assertThatCode(() -> evaluator.evaluate(chunk))
                                .as("%s of %s and %s", text, left, right)
                                .doesNotThrowAnyException();
                    }
                }
            }
        }
        assertThat(infallible).isGreaterThan(1000);
    }

    private Chunk everyPair(Type left, Type right) {
        List<Object> rightEdges = edges(right);
        List<Object> lefts = new ArrayList<>();
        List<Object> rights = new ArrayList<>();
        for (Object value : edges(left)) {
            rightEdges.forEach(other -> lefts.add(value));
            rights.addAll(rightEdges);
        }
        return Chunk.of(
                Schema.of(new Field("a", left), new Field("b", right)),
                Column.of(left, lefts.toArray()),
                Column.of(right, rights.toArray()));
    }

    private List<Object> edges(Type type) {
        if (!type.isDecimal()) {
            return EdgeValues.of(type, random);
        }
        BigDecimal step = BigDecimal.ONE.movePointLeft(type.scale());
        BigDecimal largest = step.movePointRight(type.precision()).subtract(step);
        return List.of(BigDecimal.ZERO, step, step.negate(), largest, largest.negate());
    }
}
