package io.dstream.testing.function;

import static io.dstream.expr.Expr.col;
import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.RowException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.Arguments;
import io.dstream.expr.Expr;
import io.dstream.expr.UserFunction;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.ChildJvm;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.window.Over;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UserAggregateTest {
    private static final UserFunction DIGITS = digits(Type.INT64, 10);
    private static final UserFunction WEIGHED = UserFunction.aggregate(
            "weighed", List.of(Type.FLOAT64, Type.INT64, Type.STRING), Type.FLOAT64, 1, new Weighed());
    private static final String TABLE = "k,d\na,1\nb,2\na,\na,3\nc,\nb,4\na,5\n";

    private static UserFunction digits(Type type, int base) {
        return UserFunction.aggregate("digits", List.of(Type.INT64), type, 2, new Digits(base, type));
    }

    /** Writes its values one after the other, so that its result shows their order. Its finish spoils the state. */
    private record Digits(int base, Type type) implements Aggregator {
        @Override
        public void start(State state) {
            state.setLong(1, 1);
        }

        @Override
        public void add(State state, Arguments row) {
            if (row.getLong(0) < 0) {
                throw new IllegalArgumentException("negative");
            }
            append(state, row.getLong(0), base);
        }

        @Override
        public void merge(State state, State later) {
            append(state, later.getLong(0), later.getLong(1));
        }

        private static void append(State state, long digits, long scale) {
            state.setLong(0, state.getLong(0) * scale + digits);
            state.setLong(1, state.getLong(1) * scale);
        }

        @Override
        public Object finish(State state) {
            long digits = state.getLong(0);
            state.setLong(0, -1);
            if (digits == 0) {
                throw new IllegalStateException("nothing");
            }
            return type.equals(Type.STRING) ? "#" + digits : (Object) digits;
        }
    }

    /** {@code sum(x * n * length(s))}. */
    private record Weighed() implements Aggregator {
        @Override
        public void add(State state, Arguments row) {
            state.addDouble(
                    0,
                    row.getDouble(0)
                            * (double) row.getLong(1)
                            * row.getString(2).length());
        }

        @Override
        public void merge(State state, State later) {
            state.addDouble(0, later.getDouble(0));
        }

        @Override
        public Object finish(State state) {
            return state.getDouble(0);
        }
    }

    @EveryMode
    void groupsTakeTheirRowsInOrderAndSkipNulls(Mode mode) {
        Pipeline rows = mode.csv(TABLE).using(DIGITS);

        assertRows(rows.aggregate("all = digits(d) + 1"), "all\n12346\n");
        assertRows(rows.filter("d > 9").aggregate("n = count()", "all = digits(d)"), "n,all\n0,\n");
        assertRows(rows.aggregate(List.of("k"), "all = digits(d)"), "k,all\na,135\nb,24\nc,\n");
        assertRows(rows.segment("k").aggregate("all = digits(d)"), "k,all\na,1\nb,2\na,3\nc,\nb,4\na,5\n");
        assertRows(rows.mutate("id = 1").pivot(Pivot.of("k", "d").aggregate("digits")), "id,a,b,c\n1,135,24,\n");
        assertRows(
                mode.csv("t,d\n2026-01-01,1\n2026-01-03,2\n2026-01-01,3\n")
                        .using(DIGITS)
                        .resample(Resampling.of("t", "1d"), "all = digits(d)"),
                "t,all\n2026-01-01,13\n2026-01-02,\n2026-01-03,2\n");
    }

    @EveryMode
    void windowsTakeTheRowsOfTheirFramesInOrder(Mode mode) {
        Pipeline rows = mode.csv(TABLE).using(digits(Type.STRING, 10));

        Pipeline result = rows.window(Over.group().by("k"), "whole = digits(d)")
                .window(Over.expanding().by("k"), "so_far = digits(d)")
                .window(Over.rows(3).minRows(1), "three = digits(d)")
                .window(Over.rows(2).minRows(1).excludeCurrent(), "before = digits(d)");

        assertRows(result, """
                k,d,whole,so_far,three,before
                a,1,#135,#1,#1,
                b,2,#24,#2,#12,#1
                a,,#135,#1,#12,#12
                a,3,#135,#13,#23,#2
                c,,,,#3,#3
                b,4,#24,#24,#34,#3
                a,5,#135,#135,#45,#4
                """);
    }

    @EveryMode
    void itAgreesWithABuiltInSumOnRandomRows(Mode mode) {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("t,k,x,n,s\n");
        for (int row = 0; row < 150; row++) {
            table.append("%d,%d,%s,%s,%s\n"
                    .formatted(
                            row / 3,
                            random.nextInt(4),
                            random.nextInt(9),
                            random.nextInt(8) == 0 ? "" : random.nextInt(5),
                            "s".repeat(random.nextInt(5))));
        }
        Pipeline rows = mode.csv(table.toString());
        Map<String, Expr> own = Map.of("w", WEIGHED.call(col("x"), col("n"), col("s")));
        Map<String, Expr> builtIn = Map.of("w", Expr.parse("sum(1.0 * x * n * length(s))"));

        for (List<String> keys : List.of(List.<String>of(), List.of("k"), List.of("t", "k"))) {
            assertSameRows(rows.aggregate(keys, own), rows.aggregate(keys, builtIn));
        }
        for (Over over : List.of(
                Over.group(),
                Over.rows(5),
                Over.span("t", "4"),
                Over.span("t", "4").excludeCurrent())) {
            assertSameRows(rows.window(over.by("k"), own), rows.window(over.by("k"), builtIn));
        }
    }

    @EveryMode
    void aFailureNamesTheFunctionAndTheFirstBadRow(Mode mode) {
        Pipeline rows = mode.csv("k,d\n" + "a,1\n".repeat(40) + "b,-2\na,-3\n").using(DIGITS);
        String thrown = "digits(-2) threw java.lang.IllegalArgumentException: negative";

        for (Pipeline whole : List.of(
                rows.aggregate("all = digits(d)"),
                rows.aggregate(List.of("k"), "all = digits(d)"),
                rows.window(Over.group().by("k"), "all = digits(d)"))) {
            assertThatThrownBy(whole::memCopy)
                    .isInstanceOf(RowException.class)
                    .hasMessageEndingWith("in row 41 of the input, " + thrown)
                    .hasCauseInstanceOf(IllegalArgumentException.class);
        }
        assertThatThrownBy(rows.window(Over.rows(2).by("k"), "all = digits(d)")::memCopy)
                .hasMessage("row 41, column \"digits(d)\": " + thrown)
                .hasCauseInstanceOf(IllegalArgumentException.class);
        assertRows(rows.segment("k").aggregate("all = digits(d)").head(1).select("k"), "k\na\n");
    }

    @EveryMode
    void aGuardKeepsAGroupFromBeingFinished(Mode mode) {
        Pipeline rows = mode.csv("k,d\na,1\nb,0\n").using(DIGITS);

        assertRows(rows.aggregate(List.of("k"), "all = case when max(d) > 0 then digits(d) end"), "k,all\na,1\nb,\n");
        assertThatThrownBy(rows.aggregate(List.of("k"), "all = digits(d)")::memCopy)
                .hasMessage(
                        "row 2, result column \"all\": the finish of digits threw java.lang.IllegalStateException: nothing");
    }

    @Test
    void twoOfOneNameAreNotMistakenForEachOther() {
        Pipeline rows = Pipeline.from(Csv.parse("d\n1\n1\n"));
        Map<String, Expr> both =
                Map.of("x", DIGITS.call(col("d")).minus(digits(Type.INT64, 2).call(col("d"))));

        assertRows(rows.aggregate(both), "x\n8\n");
        assertRows(rows.window(Over.expanding(), both), "d,x\n1,0\n1,8\n");
    }

    @Test
    void statesFarBeyondTheHeapSpill() throws IOException, InterruptedException {
        Process process = ChildJvm.of(List.of("-Xmx40m"), LargeStates.class)
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .isEqualToIgnoringWhitespace("int64[12] int64[100000]");
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    static final class LargeStates {
        private LargeStates() {}

        public static void main(String[] arguments) {
            UserFunction large = UserFunction.aggregate(
                    "digits", List.of(Type.INT64), Type.INT64, UserFunction.MAX_SLOTS, new Digits(10, Type.INT64));
            DataFrame numbers = DataFrame.builder()
                    .add("i", LongStream.range(0, 200_000).toArray())
                    .build();

            Pipeline groups = Pipeline.from(numbers)
                    .with(Settings.defaults().withThreads(16))
                    .using(large)
                    .aggregate(List.of("k = i % 100000"), "all = digits(1 + i // 100000)");

            DataFrame counts = groups.aggregate(List.of("all"), "n = count()").memCopy();
            System.out.println(counts.getCol("all") + " " + counts.getCol("n"));
        }
    }

    @Test
    void stepsThatCallThemAreSerializable() throws IOException, ClassNotFoundException {
        Pipeline rows = Pipeline.from(Csv.parse(TABLE));
        UserFunction parity = UserFunction.ofLong("parity", List.of(Type.INT64), in -> in.getLong(0) % 2);
        Object unserializable = new Object();
        UserFunction unused = UserFunction.ofLong("unused", List.of(Type.INT64), in -> unserializable.hashCode());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(rows.using(DIGITS, parity, unused)
                    .dropNA()
                    .aggregate(List.of("p = parity(d)"), "all = digits(d)")
                    .steps());
        }

        Steps steps = (Steps) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertRows(rows.then(steps), "p,all\n1,135\n0,24\n");
        assertThat(rows.then(steps).explain()).contains("all = digits(d)");
    }

    @Test
    void wrongUsesAreRefused() {
        Pipeline rows = Pipeline.from(Csv.parse(TABLE)).using(DIGITS);
        UserFunction cramped =
                UserFunction.aggregate("cramped", List.of(Type.INT64), Type.INT64, 1, new Digits(10, Type.INT64));

        assertThatThrownBy(rows.mutate("x = digits(d)")::schema).hasMessageContaining("sums up many rows");
        assertThatThrownBy(rows.window(Over.group().excludeCurrent(), "x = digits(d)")::schema)
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("cannot leave the current row out");
        assertThatThrownBy(rows.using(cramped).aggregate("x = cramped(d)", "n = count()")::memCopy)
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> UserFunction.aggregate("f", List.of(Type.INT64), Type.INT64, 0, new Weighed()))
                .isInstanceOf(PlanException.class);
    }
}
