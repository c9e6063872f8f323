package io.dstream.expr;

import static io.dstream.expr.Expr.call;
import static io.dstream.expr.Expr.col;
import static io.dstream.expr.Expr.lit;
import static io.dstream.expr.Expr.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExprTest {
    private static final Expr A = col("a");
    private static final Expr B = col("b");
    private static final Expr C = col("c");

    @Test
    void operatorsBindAsInSql() {
        assertThat(parse("a + b * c")).isEqualTo(A.plus(B.times(C)));
        assertThat(parse("a - b - c")).isEqualTo(A.minus(B).minus(C)).isNotEqualTo(A.minus(B.minus(C)));
        assertThat(parse("-a // b % c")).isEqualTo(A.negate().floorDivide(B).modulo(C));
        assertThat(parse("a or not b = 1 and c")).isEqualTo(A.or(B.eq(1).not().and(C)));
        assertThat(parse("a between 1 and b + 1 and c"))
                .isEqualTo(A.between(1, B.plus(1)).and(C));
        assertThat(parse("a + 1 is not null")).isEqualTo(A.plus(1).isNotNull());
    }

    @Test
    void otherSpellingsMeanTheSame() {
        assertThat(parse("a == 1 AND b <> 2")).isEqualTo(A.eq(1).and(B.ne(2)));
        assertThat(parse("a NOT IN (1, 'x')")).isEqualTo(A.in(1, "x").not());
        assertThat(parse("COUNT(*)")).isEqualTo(call("count"));
        assertThat(parse("case when a then b end")).isEqualTo(Expr.when(A, B).otherwise(null));
        assertThat(parse("Try_Cast(a AS Timestamp(ns))")).isEqualTo(A.tryCast(Type.TIMESTAMP.withUnit(TickUnit.NANOS)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            a || b + 1 = c                      ; (a || (b + 1)) = c
            a || b NOT LIKE c || '%' and a      ; (not ((a || b) like (c || '%'))) and a
            a ilike b escape '!'                ; (a ilike b escape '!')
            -a::double precision * 2            ; (-cast(a as float64)) * 2
            -128::tinyint::varchar(4)           ; cast(cast(-128 as int8) as string)
            a::int < b::numeric(10, 2)          ; cast(a as int32) < cast(b as decimal(10,2))
            a.b::list<list<text>>[0] > c        ; cast(a.b as list<list<string>>)[0] > c
            count(DISTINCT a + 1)               ; count_distinct(a + 1)
            count(distinct(a))                  ; count_distinct(a)
            count(distinct - 1)                 ; count("distinct" - 1)
            like like escape                    ; "like" like "escape"
            1 + sum(a) filter (where b)::real   ; 1 + cast((sum(a) filter (where b)) as float32)
            """)
    void spellingsOfSqlAreRead(String text, String meaning) {
        Expr expr = parse(text);
        assertThat(expr).isEqualTo(parse(meaning)).isEqualTo(parse(expr.toString()));
    }

    @Test
    void nameMayFollowOrBeLeftOffACall() {
        assertThat(Assignment.parse("a + 1 AS \"b c\"")).isEqualTo(new Assignment("b c", A.plus(1)));
        assertThat(Assignment.parse("a = 1 as b")).isEqualTo(new Assignment("b", A.eq(1)));
        assertThat(Assignment.parse("as = as")).isEqualTo(new Assignment("as", col("as")));
        assertThat(Assignment.parse(" count(*) ")).isEqualTo(new Assignment("count(*)", call("count")));
        assertThatThrownBy(() -> Assignment.parse("a as 'b'")).hasMessageContaining("needs a name");
        assertThatThrownBy(() -> Assignment.parse("a as b c")).hasMessageContaining("or its end");
    }

    @Test
    void quotesProtectNamesAndText() {
        assertThat(parse("\"top \"\"speed\"\"\" = 'it''s'"))
                .isEqualTo(col("top \"speed\"").eq("it's"));
        assertThat(parse("end - größe")).isEqualTo(col("end").minus(col("größe")));
        assertThat(Assignment.parse("\"in\" = a = 1")).isEqualTo(new Assignment("in", A.eq(1)));
    }

    @Test
    void numbersAreReadExactly() {
        assertThat(parse("-9223372036854775808")).isEqualTo(lit(Long.MIN_VALUE));
        assertThat(parse("18446744073709551615")).isEqualTo(lit(new BigInteger("18446744073709551615")));
        assertThat(parse(".5e1")).isEqualTo(lit(5.0)).isNotEqualTo(lit(5));
    }

    @Test
    void javaValuesWithNoLiteralBecomeCasts() {
        assertThat(lit(LocalDate.of(2026, 1, 31))).hasToString("cast('2026-01-31' as date)");
        assertThat(lit(Duration.ofNanos(1))).hasToString("cast('PT0.000000001S' as duration(ns))");
        assertThat(lit(Double.NaN)).hasToString("cast('NaN' as float64)");
        assertThat(lit(new BigDecimal("0.05"))).hasToString("cast('0.05' as decimal(2,2))");
        assertThatThrownBy(() -> lit(List.of())).hasMessageContaining("cannot be a literal");
        assertThatThrownBy(() -> call("a b")).hasMessageContaining("not the name of a function");
    }

    @Test
    void syntaxErrorPointsAtItsPlace() {
        assertThatThrownBy(() -> parse("gear > 0 && ok"))
                .isInstanceOf(PlanException.class)
                .hasMessage("""
                        Character 10: the expression needs an operator or its end here, but has "&&". Write and.
                          gear > 0 && ok
                                   ^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                     | 1  | needs a value
            a >                    | 4  | needs a value
            (a                     | 3  | Close the bracket
            a)                     | 2  | Remove it
            a = 'x                 | 5  | never closes this quote
            top speed              | 5  | double quotes
            1 < a < 3              | 7  | Join them with and
            a is 3                 | 6  | by = or !=
            a not null             | 7  | is not null
            t + 5m                 | 5  | single quotes
            a ^ 2                  | 3  | pow(x, y)
            1e999                  | 1  | no float64 holds
            18446744073709551616   | 1  | beyond 64 bits
            -9223372036854775809   | 2  | beyond 64 bits
            cast(a, int8)          | 7  | cast(x as int64)
            a::1                   | 4  | x::int64
            sum(distinct a)        | 5  | only count takes
            sum(a) filter (b)      | 16 | where CONDITION
            case a when 1 then 2   | 6  | case when CONDITION
            """)
    void syntaxErrorSaysWhatToDo(String text, int character, String advice) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(PlanException.class)
                .hasMessageStartingWith("Character " + character + ":")
                .hasMessageContaining(advice);
    }

    @Test
    void assignmentNeedsAName() {
        assertThatThrownBy(() -> Assignment.parse("a + 1")).hasMessageContaining("NAME = EXPRESSION");
        assertThatThrownBy(() -> Assignment.parse("\"\" = 1")).hasMessageContaining("cannot be empty");
    }

    @ParameterizedTest
    @CsvSource({"(,)", "f(,)", "'not ',''", "-,''", "'case when ',' then 1 end'", "1+(,)"})
    void nestingBeyondTheLimitIsRefusedByName(String open, String close) {
        Expr deepest = parse(open.repeat(100) + "a" + close.repeat(100));
        assertThat(parse(deepest.toString())).isEqualTo(deepest);
        for (int depth : new int[] {101, 100_000}) {
            assertThatThrownBy(() -> parse(open.repeat(depth) + "a" + close.repeat(depth)))
                    .isInstanceOf(PlanException.class)
                    .hasMessageContaining("nested more than 100");
        }
    }

    @Test
    void longChainIsFlatHoweverItWasMade() throws Exception {
        Expr built = A;
        for (int count = 0; count < 5000; count++) {
            built = built.plus(1).minus(B);
        }
        assertThat(parse("a" + " + 1 - b".repeat(5000))).isEqualTo(built).hasSameHashCodeAs(built);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(built);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(built);
        }
    }

    @Test
    void printedTreeParsesBackAsTheSameTree() {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            Expr expr = randomTree(random, 4);
            assertThat(parse(expr.toString())).isEqualTo(expr);
        }
    }

    private static Expr randomTree(Random random, int depth) {
        if (depth == 0 || random.nextInt(6) == 0) {
            String text = pick(
                    random,
                    List.of(
                            "a",
                            "end",
                            "as",
                            "NOT",
                            "cast",
                            "like",
                            "distinct",
                            "filter",
                            "",
                            "1x",
                            "a b",
                            "'\"",
                            "é\n"));
            double number = Double.longBitsToDouble(random.nextLong());
            return pick(
                    random, List.of(col(text), lit(text), lit(random.nextLong()), lit(number), lit(null), lit(true)));
        }
        Expr first = randomTree(random, depth - 1);
        Expr second = randomTree(random, depth - 1);
        return switch (random.nextInt(14)) {
            case 0 -> first.negate();
            case 1 -> first.not();
            case 2 -> first.isNull();
            case 3 -> first.in(second, 1);
            case 4 -> first.between(second, randomTree(random, depth - 1));
            case 5 -> Expr.when(first, second).otherwise(randomTree(random, depth - 1));
            case 6 -> call("f", first, second).cast(pick(random, Type.all()));
            case 7 -> random.nextBoolean() ? first.like(second) : first.ilike(second);
            case 8 -> first.filter(second);
            default -> first.apply(pick(random, List.of(Operator.values())), second);
        };
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
