package io.dstream.stats.internal.formula;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FormulaLimitsTest {
    private static String names(int count, String operator) {
        return IntStream.range(0, count).mapToObj(index -> "a" + index).collect(Collectors.joining(operator));
    }

    @Test
    void makingTheSameTermsOverAndOverIsRefused() {
        String allProducts = "(" + names(12, "*") + ")";

        assertThatThrownBy(() -> new Formula("~ " + allProducts + (":" + allProducts).repeat(200)))
                .hasMessageContaining("more than a million terms");
    }

    @Test
    void oneTermOfEndlessVariablesIsRefused() {
        assertThatThrownBy(() -> new Formula("~ " + names(50_000, ":")))
                .hasMessageContaining("more than 5000 variables");
    }
}
