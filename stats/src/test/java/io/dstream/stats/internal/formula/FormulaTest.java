package io.dstream.stats.internal.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
    private static final DataFrame TABLE = DataFrame.builder()
            .add("y", new double[] {1, 2})
            .add("a", new double[] {2, 3})
            .add("b", new long[] {5, 7})
            .add("c.d", new double[] {1, 4})
            .add("e \"f", new double[] {0, 1})
            .build();

    private static String columns(String formula) {
        return String.join(" | ", Design.fit(formula, TABLE).names());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            y ~ a * b;                 (Intercept) | a | b | a:b
            ~ b:a + a;                 (Intercept) | a | b:a
            ~ a + a + a:a;             (Intercept) | a
            ~ a * b - a:b - 1;         a | b
            ~ 0 + (a + b):c.d;         a:c.d | b:c.d
            ~ a + -1;                  a
            ~ a - (b - 1);             (Intercept) | a
            ~ 1;                       (Intercept)
            log(y) ~ . - B;            (Intercept) | a | c.d | e "f
            ~ `e "f` + "c.d" - 1;      e "f | c.d
            ~ "e ""f" - 1;             e "f
            ~ log(a + 1) + I(a^2) - 1; log(a + 1) | I(a^2)
            ~ I(a+1) - I(a + 1) + b;   (Intercept) | b
            ~ a + offset(b);           (Intercept) | a
            """)
    void operatorsExpandAsInR(String formula, String expected) {
        assertThat(columns(formula)).isEqualTo(expected);
    }

    @Test
    void callsTakePowersAndNamesAsRWritesThem() {
        Design design =
                Design.fit("~ 0 + I(-a^2) + I(2^a^2) + I((a + 2)^-1) + sqrt(c.d) + I(abs(`e \"f` - 3)^2)", TABLE);

        Chunk first = Pipeline.from(TABLE).then(design).memCopy().rows(0, 1);

        assertThat(Arrays.stream(first.columns()).map(column -> column.getObject(0)))
                .containsExactly(-4.0, 16.0, 0.25, 1.0, 9.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '$', textBlock = """
            y = a;              Character 3: the formula "y = a" needs "~" here
            y ~ a +;            needs a column or a call here, but has nothing more
            y ~ a b;            Put a name that is not one plain word in double quotes
            y ~ (a + b;         Close the bracket
            y ~ log(a;          Close the bracket
            y ~ "a;             never closes this quote
            y ~ a^2;            write I(x^2)
            y ~ 2 * a;          arithmetic in I(...)
            y ~ a * 1;          a product with a number
            y ~ a - offset(b);  subtracts an offset
            y ~ a + y;          on both sides
            y ~ a - aa;         No column "aa". Did you mean "a"?
            y ~ 0;              no terms
            y ~ log(a +);       In "log(a +)" of the formula
            y ~ lg(a);          Did you mean "log"?
            y ~ factor();       Write factor(COLUMN)
            """)
    void mistakesAreExplained(String formula, String fragment) {
        assertThatThrownBy(() -> columns(formula))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining(fragment);
    }

    @Test
    void limitsAreRefusedByName() {
        String crossed =
                IntStream.range(0, 60).mapToObj(index -> "I(a + " + index + ")").collect(Collectors.joining("*"));

        assertThatThrownBy(() -> new Formula("~ " + crossed)).hasMessageContaining("more than 5000 terms");
        for (String deep : List.of("(".repeat(50_000), "log(".repeat(50_000), "I(" + "a^".repeat(50_000))) {
            assertThatThrownBy(() -> new Formula("~ " + deep)).hasMessageContaining("nests more than 100");
        }
    }

    @Test
    void randomFormulasGiveTheTermsOfTheirDefinition() {
        Random random = new Random(8);
        for (int round = 0; round < 1000; round++) {
            Sample sample = sample(random, 4);
            ModelTerms terms = new Formula("~ " + sample.text()).terms(TABLE.schema(), new BitSet());

            assertThat(terms.products().stream()
                            .map(term -> term.stream()
                                    .map(index -> 1
                                            << TABLE.schema()
                                                    .position(terms.variables()
                                                            .get(index)
                                                            .label()))
                                    .sum()))
                    .as(sample.text())
                    .containsExactlyInAnyOrderElementsOf(sample.terms());
        }
    }

    /** A formula and its terms, each a bit for the position of each column. */
    private record Sample(String text, Set<Integer> terms) {}

    private static Sample sample(Random random, int depth) {
        if (depth == 0 || random.nextInt(5) == 0) {
            int position = random.nextInt(4);
            return new Sample(TABLE.names().get(position), Set.of(1 << position));
        }
        Sample left = sample(random, depth - 1);
        Sample right = sample(random, depth - 1);
        char operator = left.terms().isEmpty() || right.terms().isEmpty() ? '+' : "+-:*".charAt(random.nextInt(4));
        Set<Integer> terms = new HashSet<>(operator == ':' ? Set.of() : left.terms());
        if (operator == '-') {
            terms.removeAll(right.terms());
        } else if (operator != ':') {
            terms.addAll(right.terms());
        }
        if (operator == ':' || operator == '*') {
            left.terms().forEach(first -> right.terms().forEach(second -> terms.add(first | second)));
        }
        return new Sample("(" + left.text() + operator + right.text() + ")", terms);
    }
}
