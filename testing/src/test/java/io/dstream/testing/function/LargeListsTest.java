package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeListsTest {
    private static final List<Integer> LENGTHS = List.of(3, 400, 1, 250, 2);

    /** Each row has the numbers from 1 to n. */
    private static Pipeline counts() {
        String rows = LENGTHS.stream()
                .flatMap(n -> IntStream.rangeClosed(1, n).mapToObj(a -> n + "," + a + "\n"))
                .collect(Collectors.joining());
        return Pipeline.from(Csv.parse("n,a\n" + rows)).by("n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            list_map(a, x -> list_sum(a * x))                              | a * (n * (n + 1) // 2)
            list_map(a, x -> length(list_filter(a, y -> y <= x)))          | a
            list_map(a, x -> list_max(list_sort(a) * x) - list_max(a))     | a * n - n
            list_map(a, x -> list_sum(a * x + a))                          | (a + 1) * (n * (n + 1) // 2)
            list_map(list_map(a, x -> a * x) + a, ys -> ys[0])             | a * 2
            list_map(a, x -> list_sum(list_map(split('p q', ' '), s -> list_max(a + x)))) | (a + n) * 2
            """)
    void listForEachElementIsComputedInParts(String nested, String closedForm) {
        assertRows(
                counts().mutate("same = " + nested + " = " + closedForm).select("n", "same"),
                "n,same\n3,true\n400,true\n1,true\n250,true\n2,true\n");
    }

    @EveryMode
    void byGivesJustTheListsThatAreRead(Mode mode) {
        Pipeline table = mode.csv("a,k,b\n1,x,5\n2,y,6\n3,x,7\n");

        assertRows(table.by("k").mutate("b = list_sum(b)").select("b"), "b\n12\n6\n");
        assertRows(table.by("k").select("k"), "k\nx\ny\n");
        assertRows(table.by().aggregate("n = count()"), "n\n1\n");
        Contract.checkSource(table.segment("k").by().select("k", "b"));
    }

    @Test
    void byLeavesOtherColumnsUnread() {
        Pipeline sums = Pipeline.from(Csv.parse("a,k,b\nbad,x,5\n").type("a", Type.INT8))
                .by("k")
                .select("b");

        assertThat(sums.explain()).contains("reads: k, b\n");
        assertThat(sums.memCopy().numObs()).isEqualTo(1);
    }
}
