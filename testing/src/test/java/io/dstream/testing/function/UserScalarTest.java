package io.dstream.testing.function;

import static io.dstream.expr.Expr.col;
import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.expr.UserFunction;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class UserScalarTest {
    private static final String TABLE = "n,s\n1,a\n0,bé\n,c\n4,\n";
    private static final List<Type> INTEGER = List.of(Type.INT64);
    private static final UserFunction HALF =
            UserFunction.ofDouble("half", List.of(Type.FLOAT64), in -> in.getDouble(0) / 2);
    private static final UserFunction INTO_12 = UserFunction.ofLong("into12", INTEGER, in -> 12 / in.getLong(0));
    private static final UserFunction ODD = UserFunction.ofBoolean("odd", INTEGER, in -> in.getLong(0) % 2 != 0);
    private static final UserFunction REPEAT = UserFunction.of(
            "repeat",
            List.of(Type.STRING, Type.INT32),
            Type.STRING,
            in -> in.getLong(1) == 0 ? null : in.getString(0).repeat((int) in.getLong(1)));

    @EveryMode
    void aNullArgumentGivesNullAndAnIntegerServesAsADouble(Mode mode) {
        Pipeline result = mode.csv(TABLE)
                .using(HALF, ODD, REPEAT)
                .mutate("h = HALF(n)", "o = odd(n)", "r = repeat(s, n)", "twice = repeat(s, 2)")
                .mutate("c", HALF.call(3).plus(col("n")))
                .drop("n", "s");

        assertRows(result, "h,o,r,twice,c\n0.5,true,a,aa,2.5\n0.0,false,,bébé,1.5\n,,,cc,\n2.0,false,,,5.5\n");
    }

    @EveryMode
    void textCanBeReadAsItsBytes(Mode mode) {
        UserFunction last = UserFunction.ofLong(
                "last_byte",
                List.of(Type.STRING),
                in -> in.getBytes(0).get(in.getBytes(0).limit() - 1) & 0xFF);

        assertRows(mode.csv(TABLE).using(last).mutate("s = last_byte(s)"), "n,s\n1,97\n0,169\n,99\n4,\n");
    }

    @EveryMode
    void otherTypesComeAndGoBoxed(Mode mode) {
        UserFunction monthEnd = UserFunction.of(
                "month_end",
                List.of(Type.DATE, Type.BOOL),
                Type.DATE,
                in -> ((LocalDate) in.getObject(0))
                        .withDayOfMonth(1)
                        .plusMonths(in.getBoolean(1) ? 1 : 0)
                        .minusDays(1));

        assertRows(
                mode.csv("d\n2024-02-03\n")
                        .using(monthEnd)
                        .mutate("d = month_end(d, true)", "e = month_end('2026-05-05', false)"),
                "d,e\n2024-02-29,2026-04-30\n");
    }

    @EveryMode
    void itServesInKeysWindowsAndLambdas(Mode mode) {
        Pipeline rows = mode.csv("n\n1\n2\n3\n").using(ODD, HALF);

        assertRows(rows.aggregate(List.of("o = odd(n)"), "h = half(sum(half(n)))"), "o,h\ntrue,1.0\nfalse,0.5\n");
        assertRows(rows.window("h = half(sum(n)) + half(n)"), "n,h\n1,3.5\n2,4.0\n3,4.5\n");
        assertRows(
                rows.by("o = odd(n)").mutate("n = list_sum(list_map(n, x -> half(x)))"), "o,n\ntrue,2.0\nfalse,1.0\n");
    }

    @EveryMode
    void rowsThatAreRuledOutGetNoCall(Mode mode) {
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        Pipeline rows = mode.csv(TABLE).using(UserFunction.ofLong("spy", INTEGER, in -> {
            seen.add(in.getLong(0));
            return in.getLong(0);
        }));

        assertRows(rows.filter("n != 0").filter("spy(n) > 1").select("n"), "n\n4\n");
        assertRows(rows.filter("n != 0 and spy(n) > 1").select("n"), "n\n4\n");
        assertRows(rows.filter("n = 0 or spy(n) > 1").select("n"), "n\n0\n4\n");
        assertRows(
                rows.aggregate("t = sum(case when n > 9 then spy(9) when n != 0 then spy(n) else 100 end)"),
                "t\n205\n");
        assertThat(seen).containsExactlyInAnyOrder(1L, 4L);
    }

    @EveryMode
    void aFailureNamesTheFunctionAndTheFirstBadRowWhateverFollows(Mode mode) {
        Pipeline result = mode.csv("n\n1\n2\n0\n3\n0\n")
                .using(INTO_12)
                .mutate("q = into12(n)")
                .filter("n > 0")
                .select("n");

        assertThatThrownBy(result::memCopy)
                .isInstanceOf(RowException.class)
                .hasMessage("row 3, column \"q\": into12(0) threw java.lang.ArithmeticException: / by zero")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertRows(result.head(2), "n\n1\n2\n");
    }

    @Test
    void whatItThrowsUnderAWrongGuessIsDiscarded() {
        UserFunction decimals = UserFunction.ofBoolean("pointed", List.of(Type.STRING), in -> {
            assertThat(in.getString(0)).contains(".");
            return true;
        });
        Csv late =
                Csv.parse("x\n" + "1\n".repeat(5000) + "1.5\n").sampleSize(16).blockSize(64);

        assertRows(
                Pipeline.from(late)
                        .using(decimals)
                        .filter("pointed(cast(x as string))")
                        .count(),
                "rows\n5001\n");
    }

    @Test
    void namesBelongToOnePipelineAndHideBuiltInOnes() {
        Pipeline rows = Pipeline.from(Csv.parse("n\n-4\n"));
        Pipeline own = rows.mutate("before = abs(n)").using(UserFunction.ofLong("abs", INTEGER, in -> 7));

        assertRows(own.cache().mutate("after = abs(n)"), "n,before,after\n-4,4,7\n");
        assertRows(rows.mutate("n = abs(n)"), "n\n4\n");
    }

    @Test
    void wrongCallsAreRefusedBeforeTheFirstRow() {
        Pipeline rows = Pipeline.from(
                        DataFrame.builder().add("x", new double[] {1}).build())
                .using(HALF, ODD);

        assertThatThrownBy(rows.mutate("y = half(x, x)")::schema)
                .isInstanceOf(PlanException.class)
                .hasMessage("half has too many arguments. Write half(float64).");
        assertThatThrownBy(rows.filter("odd(x)")::schema)
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("odd needs an int64, but \"x\" is a float64");
        assertThatThrownBy(() -> UserFunction.ofLong("a b", INTEGER, in -> 0)).isInstanceOf(PlanException.class);
        assertThatThrownBy(() -> UserFunction.ofLong("none", List.of(), in -> 0))
                .isInstanceOf(PlanException.class);
    }

    @Test
    void valuesOfTheWrongTypeFailRatherThanChange() {
        Pipeline rows = Pipeline.from(Csv.parse("n\n3000000000\n"));
        UserFunction misreading = UserFunction.ofDouble("f", INTEGER, in -> in.getDouble(0));
        UserFunction narrow = UserFunction.of("f", INTEGER, Type.INT8, in -> in.getLong(0));

        assertThatThrownBy(rows.mutate("y", misreading.call(col("n")))::memCopy)
                .hasMessageContaining("getDouble cannot read argument 0 of f(int64)");
        assertThatThrownBy(rows.mutate(
                        "y",
                        UserFunction.of("f", INTEGER, Type.STRING, in -> "😀😀".substring(0, 3))
                                .call(col("n")))::memCopy)
                .hasMessageContaining("is not a string");
        assertThatThrownBy(rows.mutate("y", narrow.call(col("n")))::memCopy).hasMessageContaining("is not an int8");
        assertThatThrownBy(rows.mutate("y", REPEAT.call("a", col("n")))::memCopy)
                .isInstanceOf(RowException.class)
                .hasMessageContaining("int32");
    }

    @EveryMode
    void aBoxedNumberMayBeNullOrOfAnotherClassButNeverChanges(Mode mode) {
        Object[] results = {null, 1L, 2, 3.0, BigInteger.valueOf(4), 5.5};
        UserFunction.ToObject pick = in -> results[(int) in.getLong(0)];
        Pipeline rows = mode.csv("k,n\na,0\nb,1\nc,\nd,2\ne,3\nf,4\ng,5\n")
                .using(
                        UserFunction.of("whole", INTEGER, Type.INT64, pick),
                        UserFunction.of("real", INTEGER, Type.FLOAT64, pick));

        assertRows(
                rows.mutate("w = case when n not in (3, 5) then whole(n) end", "r = real(n)")
                        .drop("n"),
                "k,w,r\na,,\nb,1,1.0\nc,,\nd,2,2.0\ne,,3.0\nf,4,4.0\ng,,5.5\n");
        assertThatThrownBy(rows.filter("n = 5").mutate("w = whole(n)")::memCopy)
                .hasMessageContainingAll("whole(5)", "is not an int64");
    }
}
