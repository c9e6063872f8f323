package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.window.Fill;
import java.util.List;

/** A name finds a column in any letter case, but replaces one only if it is spelt the same. */
class NewNamesTest {
    private static final String SALES = "k,Total\na,1\nb,3\n";

    @EveryMode
    void aNameInAnotherCaseIsANewColumn(Mode mode) {
        Pipeline sales = mode.csv(SALES);

        assertRows(
                sales.window("total = sum(Total)").mutate("share = Total / total"),
                "k,Total,total,share\na,1,4,0.25\nb,3,4,0.75\n");
        assertRows(sales.mutate("total = total * 2", "both = Total + total"), "k,Total,total,both\na,1,2,3\nb,3,6,9\n");
        assertRows(sales.withColumn("total", new long[] {7, 8}), "k,Total,total\na,1,7\nb,3,8\n");
        assertRows(sales.rename("k", "total"), "total,Total\na,1\nb,3\n");
        assertRows(sales.segment(Segments.by("k").id("total")), "k,Total,total\na,1,1\nb,3,2\n");
        assertRows(sales.join(mode.csv("k,total\na,5\n"), "k"), "k,Total,total\na,1,5\n");
        assertRows(sales.aggregate(List.of("k"), "K = sum(Total)"), "k,K\na,1\nb,3\n");
        assertThat(sales.by("total = Total % 2").schema().names()).containsExactly("total", "k", "Total");
    }

    @EveryMode
    void aStepThatChangesAColumnFindsItInAnyCase(Mode mode) {
        Pipeline sales = mode.csv(SALES + "c,\n");

        assertRows(
                sales.fillNA(Fill.value(0), "total").convert("TOTAL", Type.FLOAT64), "k,Total\na,1.0\nb,3.0\nc,0.0\n");
    }

    @EveryMode
    void aNameThatFitsTwoColumnsIsRefused(Mode mode) {
        assertThatThrownBy(mode.csv(SALES).mutate("total = 0", "x = total + TOTAL")::memCopy)
                .hasMessageContainingAll("No column \"TOTAL\"", "k, Total, total");
    }

    @EveryMode
    void theParameterOfALambdaHidesOnlyAColumnThatIsSpeltTheSame(Mode mode) {
        Pipeline shares = mode.csv(SALES)
                .window("n = list_sum(list_map(split('xx,y', ','), total -> length(total) * sum(Total)))");

        assertRows(shares, "k,Total,n\na,1,12\nb,3,12\n");
    }
}
