package io.dstream.transforms;

import static io.dstream.expr.Expr.call;
import static io.dstream.expr.Expr.col;
import static io.dstream.transforms.EdgeValues.pick;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Operator;
import io.dstream.transforms.eval.Evaluator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomExpressionTest {
    private static final List<Type> TYPES = List.of(Type.INT64, Type.UINT64, Type.FLOAT64, Type.BOOL, Type.STRING);
    private static final List<Type> INTEGERS = TYPES.subList(0, 2);
    private static final List<Type> NUMBERS = TYPES.subList(0, 3);
    private static final List<Operator> COMPARISONS =
            Stream.of(Operator.values()).filter(Operator::isComparison).toList();
    private static final List<Operator> ON_INTEGERS =
            List.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.FLOOR_DIVIDE, Operator.MODULO);
    private static final List<Operator> ON_FLOATS =
            List.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);

    /** Pieces that the fuzz puts in: words of the language, and some that it does not have. */
    private static final List<String> PIECES = List.of(("( ) , ' \" - * / // % = < . e 0 9223372036854775807 1e308"
                    + " \0 \ud83d null not and or is in between case when then else end as cast( try_cast( sum( min("
                    + " first( sd( mean( count( round( substr( matches( hash( pow( coalesce( date duration timestamp"
                    + " instant int8 float32 '1d' '2026-01-01' '(' -20")
            .split(" ", -1));

    private final Random random = new Random(6);
    private final Map<Type, List<Object>> edges = new HashMap<>();

    @Test
    void columnsAgreeWithTheDefinitionRowByRow() {
        List<Map<String, Object>> rows = randomRows(TYPES, 60);
        int failures = 0;
        for (int round = 0; round < 1500; round++) {
            Type type = pick(random, TYPES);
            Expr expr = expression(type, 1 + round % 4);
            List<Map<String, Object>> goodRows = new ArrayList<>();
            List<Object> expected = new ArrayList<>();
            int firstBad = -1;
            for (Map<String, Object> row : rows) {
                try {
                    expected.add(new RowAtATime(row).evaluate(expr));
                    goodRows.add(row);
                } catch (ArithmeticException overflow) {
                    firstBad = firstBad < 0 ? goodRows.size() : firstBad;
                }
            }
            DataFrame result = pipeline(TYPES, goodRows).mutate("result", expr).memCopy();
            assertThat(values(result, "result")).as("%s", expr).isEqualTo(expected);
            assertThat(result.schema().field("result").type()).isEqualTo(type);
            if (type.equals(Type.BOOL)) {
                assertThat(values(Pipeline.from(result).filter(expr).memCopy(), "result"))
                        .as("filter %s", expr)
                        .isEqualTo(
                                expected.stream().filter(Boolean.TRUE::equals).toList());
            }
            if (firstBad >= 0) {
                failures++;
                assertThat(Evaluator.of(new Assignment("result", expr), result.schema())
                                .canFail())
                        .as("%s can fail", expr)
                        .isTrue();
                assertThatThrownBy(pipeline(TYPES, rows).mutate("result", expr)::memCopy, "%s", expr)
                        .hasMessageStartingWith("row " + (firstBad + 1) + ",")
                        .hasMessageContaining("overflows");
            }
        }
        assertThat(failures).as("rounds that had a bad row").isGreaterThan(100);
    }

    @Test
    void mutatedTextGivesAResultOrAFailureOfOurOwn() {
        Pipeline input = pipeline(Type.all(), randomRows(Type.all(), 12));
        int rounds = Integer.getInteger("dstream.fuzz.rounds", 4000);
        int results = 0;
        for (int round = 0; round < rounds; round++) {
            String text = mutated(expression(pick(random, TYPES), 2).toString());
            try {
                Pipeline steps = switch (round % 3) {
                    case 0 -> input.filter(text);
                    case 1 -> input.mutate("y = " + text);
                    default -> {
                        String function = pick(random, List.of("sum", "mean", "sd", "max", "last", "count"));
                        yield input.segment("bool").aggregate("y = " + function + "(" + text + ")");
                    }
                };
                assertThat(steps.memCopy().numObs()).isLessThanOrEqualTo(12);
                results++;
            } catch (DstreamException refused) {
                assertThat(refused.getMessage()).as(text).doesNotContain("\0").hasSizeLessThan(1000);
            } catch (RuntimeException foreign) {
                throw new AssertionError(text, foreign);
            }
        }
        assertThat(results).as("texts that ran").isGreaterThanOrEqualTo(rounds / 50);
    }

    private String mutated(String text) {
        if (random.nextBoolean()) {
            // Another column keeps the syntax, and so reaches the checks of types and the kernels.
            return text.replace(
                    pick(random, TYPES).name(), pick(random, Type.all()).name());
        }
        int from = random.nextInt(text.length() + 1);
        int to = Math.min(from + random.nextInt(4), text.length());
        String changed = text.substring(0, from) + " " + pick(random, PIECES) + " " + text.substring(to);
        return random.nextBoolean() ? mutated(changed) : changed;
    }

    private Object edge(Type type) {
        List<Object> values = edges.computeIfAbsent(type, missing -> EdgeValues.of(type, random));
        return random.nextInt(10) == 0 ? null : pick(random, values);
    }

    /** Returns rows with a column of each type, under the name of that type. */
    private List<Map<String, Object>> randomRows(List<Type> types, int count) {
        List<Map<String, Object>> rows = new ArrayList<>();
        while (rows.size() < count) {
            Map<String, Object> row = new HashMap<>();
            types.forEach(type -> row.put(type.name(), edge(type)));
            rows.add(row);
        }
        return rows;
    }

    private Pipeline pipeline(List<Type> types, List<Map<String, Object>> rows) {
        FrameBuilder frame = DataFrame.builder();
        for (Type type : types) {
            frame.add(
                    type.name(),
                    type,
                    rows.stream().map(row -> row.get(type.name())).toArray());
        }
        return Pipeline.from(frame.build().chunkSize(pick(random, List.of(1, 3, 16, 1000))));
    }

    private Expr expression(Type type, int depth) {
        if (depth == 0) {
            Expr literal = Expr.lit(edge(type));
            boolean isOfType = literal.operands().isEmpty() && !literal.equals(Expr.lit(null));
            return isOfType && !type.equals(Type.UINT64) && random.nextInt(3) == 0 ? literal : col(type.name());
        }
        Expr first = expression(type, depth - 1);
        Expr second = expression(type, random.nextInt(depth));
        return switch (random.nextInt(9)) {
            case 0 ->
                Expr.when(expression(Type.BOOL, depth - 1), first)
                        .when(expression(Type.BOOL, depth - 1), second)
                        .otherwise(expression(type, depth - 1));
            case 1 -> call(pick(random, List.of("coalesce", "least", "greatest", "null_if")), first, second);
            default -> operation(type, first, second, depth - 1);
        };
    }

    private Expr operation(Type type, Expr first, Expr second, int depth) {
        Expr text = expression(Type.STRING, depth);
        Expr number = expression(pick(random, NUMBERS), depth);
        Expr integer = expression(pick(random, INTEGERS), depth);
        List<Expr> choices = switch (type.kind()) {
            case INT64 ->
                List.of(
                        first.apply(pick(random, ON_INTEGERS), integer),
                        integer.apply(pick(random, ON_INTEGERS), first),
                        integer.negate(),
                        call("abs", first),
                        call("round", first, -random.nextInt(21)),
                        call("length", text));
            case UINT64 ->
                List.of(first.apply(pick(random, ON_INTEGERS), second), call("round", first, -random.nextInt(21)));
            case FLOAT64 ->
                List.of(first.apply(pick(random, ON_FLOATS), number), integer.divide(number), first.negate());
            case BOOL ->
                List.of(
                        first.and(second),
                        first.or(second),
                        first.not(),
                        number.isNull(),
                        number.apply(pick(random, COMPARISONS), integer),
                        number.between(integer, expression(Type.INT64, depth)),
                        number.in(edge(Type.INT64), col("float64")),
                        text.apply(pick(random, COMPARISONS), expression(Type.STRING, 0)),
                        call(pick(random, List.of("contains", "starts_with", "ends_with")), text, col("string")));
            default ->
                List.of(
                        call(pick(random, List.of("upper", "lower", "trim")), first),
                        call("concat", first, integer, second),
                        call("replace", first, second, text),
                        call("substr", first, 1 + random.nextInt(4), random.nextInt(10)));
        };
        return pick(random, choices);
    }
}
