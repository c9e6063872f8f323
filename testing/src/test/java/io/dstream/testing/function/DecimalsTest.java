package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomNested;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.segment.Segments;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalsTest {
    private static Pipeline prices(Mode mode) {
        return mode.from(Csv.parse("p,n,f,id\n0.10,3,0.1,12345678901234567890.12\n-2.55,0,-2.5,1\n,1,1,\n")
                .type("p", Type.decimal(10, 2))
                .type("id", Type.decimal(38, 2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p + 0.2                 | decimal(11,2) | 0.30 -2.35 null
            p * (1 - 0.15)          | decimal(12,4) | 0.0850 -2.1675 null
            p * n                   | decimal(29,2) | 0.30 0.00 null
            p / 2                   | float64       | 0.05 -1.275 null
            p + f                   | float64       | 0.2 -5.05 null
            p % 1                   | decimal(10,2) | 0.10 0.45 null
            p // n                  | decimal(9,0)  | 0 null null
            -id                     | decimal(38,2) | -12345678901234567890.12 -1.00 null
            abs(p)                  | decimal(10,2) | 0.10 2.55 null
            round(p, 1)             | decimal(10,1) | 0.1 -2.6 null
            round(p, n)             | decimal(11,2) | 0.10 -3.00 null
            round(id, -2)           | decimal(37,0) | 12345678901234567900 0 null
            floor(p)                | decimal(9,0)  | 0 -3 null
            ceil(p)                 | decimal(9,0)  | 1 -2 null
            sqrt(p * 40)            | float64       | 2.0 NaN null
            p = 0.1                 | bool          | true false null
            p < 0.101               | bool          | true true null
            p = f                   | bool          | true false null
            n > p                   | bool          | true true null
            p in (0.1, 7, 0.001)    | bool          | true false null
            id = 12345678901234567890.12 | bool     | true false null
            id = 12345678901234567890.13 | bool     | false false null
            coalesce(id, 0.005)     | decimal(38,3) | 12345678901234567890.120 1.000 0.005
            least(0, p)             | decimal(10,2) | 0.00 -2.55 0.00
            try_cast(p as decimal(3,1)) | decimal(3,1) | 0.1 null null
            try_cast(id as int8)    | int8          | null 1 null
            cast(f as decimal(20,3)) | decimal(20,3) | 0.100 -2.500 1.000
            hash(p) = hash(f)       | bool          | true false null
            """)
    void gives(String formula, String type, String values) {
        assertThat(Expr.parse(Expr.parse(formula).toString())).isEqualTo(Expr.parse(formula));
        for (Mode mode : Mode.all().subList(0, 4)) {
            Column result = prices(mode).mutate("y = " + formula).memCopy().column("y");

            assertThat(result.type()).hasToString(type);
            assertThat(String.join(" ", result.text(0), result.text(1), result.text(2)))
                    .isEqualTo(values);
        }
    }

    @EveryMode
    void nothingIsRoundedUnasked(Mode mode) {
        assertThatThrownBy(() ->
                        prices(mode).convert(Map.of("p", Type.decimal(3, 1))).memCopy())
                .hasMessageContaining("row 2, column \"p\": -2.55 is not a decimal(3,1). Round it first");
        assertThatThrownBy(() -> prices(mode).mutate("y = id * id").memCopy())
                .hasMessageContaining("overflows decimal(38,4)");
        assertThatThrownBy(() -> mode.from(Csv.parse("p\n1.234\n").type("p", Type.decimal(5, 2)))
                        .memCopy())
                .hasMessageContaining("line 2, column \"p\": \"1.234\" is not a decimal(5,2)");
    }

    @EveryMode
    void declaredDecimalsFollowTheConventionOfTheFile(Mode mode) {
        Csv csv = Csv.parse("k;p\na;1.204,50\nb; 3,7 \nc;NA\nd;1e2\n").type("p", Type.decimal(8, 2));

        assertRows(mode.from(csv), "k,p\na,1204.50\nb,3.70\nc,\nd,100.00\n");
    }

    @EveryMode
    void differencesAndGapsAreExact(Mode mode) {
        Pipeline rows = mode.from(Csv.parse("a,b\n0.3,-99999999999999999.9\n0.4,99999999999999999.9\n0.6,0\n")
                .type("a", Type.decimal(2, 1))
                .type("b", Type.decimal(18, 1)));

        assertRows(
                rows.diffChunk(Map.of("a", 1, "b", 2)).select("a_d1", "b_d2"),
                "a_d1,b_d2\n0.2,-299999999999999999.7\n");
        assertRows(rows.segment(Segments.by().gap("a", "0.1")).aggregate("n = count()"), "n\n2\n1\n");
    }

    @EveryMode
    void aggregatesKeepEveryDigit(Mode mode) {
        String offset = "1" + "0".repeat(25);
        Pipeline rows = mode.from(Csv.parse("k,p,w\na,0.10,%1$s.25\nb,,\na,0.20,%1$s.75\n".formatted(offset))
                .type("p", Type.decimal(3, 2))
                .type("w", Type.decimal(30, 2)));

        assertRows(
                rows.aggregate(
                        List.of("k"),
                        "p = sum(p)",
                        "m = mean(p)",
                        "w = sum(w)",
                        "v = var(w)",
                        "top = max(w)",
                        "q = median(p * 10)",
                        "r = corr(p, -p)"),
                """
                k,p,m,w,v,top,q,r
                a,0.30,0.15,20000000000000000000000001.00,0.125,10000000000000000000000000.75,1.5,-1.0
                b,,,,,,,
                """);
        assertRows(rows.mutate("p = p * 10").center("p").select("k", "p"), "k,p\na,-0.5\nb,\na,0.5\n");
    }

    @EveryMode
    void sumFailsOnlyIfItsTotalOverflows(Mode mode) {
        String most = "9".repeat(38);
        Pipeline rows = mode.from(
                Csv.parse("p\n%1$s\n%1$s\n%1$s\n-%1$s\n-%1$s\n".formatted(most)).type("p", Type.decimal(38, 0)));

        assertRows(rows.aggregate("s = sum(p)", "l = list_sum(list(p))"), "s,l\n%1$s,%1$s\n".formatted(most));
        assertThat(rows.head(3)
                        .aggregate("m = mean(p)", "l = list_mean(list(p))")
                        .filter("abs(m / 1e38 - 1) < 1e-15 and m = l")
                        .memCopy()
                        .numObs())
                .isEqualTo(1);
        assertThatThrownBy(() -> rows.head(3).aggregate("s = sum(p)").memCopy())
                .hasMessageContaining("the sum overflows decimal(38,0)");
    }

    @Test
    void arithmeticAgreesWithBigDecimal() {
        Random random = new Random(7);
        for (int round = 0; round < 150; round++) {
            Type left = RandomNested.decimalType(random);
            Type right = RandomNested.decimalType(random);
            for (int pair = 0; pair < 8; pair++) {
                check(left, RandomNested.decimal(left, random), right, RandomNested.decimal(right, random), random);
            }
        }
    }

    private static void check(Type left, BigDecimal a, Type right, BigDecimal b, Random random) {
        Schema schema = Schema.of(new Field("a", left), new Field("b", right));
        Chunk row = Chunk.of(schema, Column.of(left, a), Column.of(right, b));
        int scale = Math.max(left.scale(), right.scale());
        int digits = random.nextInt(50) - 20;

        // Both sides are first brought to one scale, as in SQL.
        if (a.setScale(scale).precision() <= 38 && b.setScale(scale).precision() <= 38) {
            checkExact("a + b", row, a.add(b));
            checkExact("a - b", row, a.subtract(b));
            if (b.signum() != 0) {
                BigDecimal quotient = a.divide(b, 0, RoundingMode.FLOOR);
                checkExact("a // b", row, quotient);
                checkExact("a % b", row, a.subtract(quotient.multiply(b)));
            }
        }
        if (left.scale() + right.scale() <= 38) {
            checkExact("a * b", row, a.multiply(b));
        }
        checkExact("round(a, " + digits + ")", row, a.setScale(digits, RoundingMode.HALF_UP));
        checkExact("floor(a)", row, a.setScale(0, RoundingMode.FLOOR));
        checkExact("ceil(a)", row, a.setScale(0, RoundingMode.CEILING));
        checkExact("abs(a)", row, a.abs());
        checkExact("cast('" + a + "' as " + left + ")", row, a);
        assertThat(evaluate("a < b", row).getObject(0)).as(a + " < " + b).isEqualTo(a.compareTo(b) < 0);
        assertThat(evaluate("a = " + a.setScale(a.scale() + 1).toPlainString(), row)
                        .getObject(0))
                .isEqualTo(true);
        assertThat(evaluate("cast(a as float64)", row).getObject(0)).isEqualTo(Double.parseDouble(a.toString()));
        assertThat(evaluate("cast(a as string)", row).getObject(0)).isEqualTo(a.toPlainString());

        BigDecimal rescaled = a.setScale(right.scale(), RoundingMode.DOWN);
        boolean fits = rescaled.compareTo(a) == 0 && rescaled.precision() <= right.precision();
        assertThat(evaluate("try_cast(a as " + right + ")", row).getObject(0)).isEqualTo(fits ? rescaled : null);
    }

    /** The result is exact, and fails only if it has more than 38 digits. */
    private static void checkExact(String formula, Chunk row, BigDecimal expected) {
        Type type = Evaluator.of(Assignment.parse("y = " + formula), row.schema())
                .field()
                .type();
        String context = formula + " of " + row.column(0) + " and " + row.column(1);
        if (expected.setScale(type.scale()).precision() > 38) {
            assertThatThrownBy(() -> evaluate(formula, row), context).isInstanceOf(RowException.class);
        } else {
            BigDecimal result = (BigDecimal) evaluate(formula, row).getObject(0);
            assertThat(result).as(context).isEqualByComparingTo(expected);
            assertThat(result.precision()).as(context).isLessThanOrEqualTo(type.precision());
        }
    }

    private static Column evaluate(String formula, Chunk row) {
        return Evaluator.of(Assignment.parse("y = " + formula), row.schema()).evaluate(row);
    }
}
