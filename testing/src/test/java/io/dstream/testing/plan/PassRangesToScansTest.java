package io.dstream.testing.plan;

import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.ValueRange;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.How;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PassRangesToScansTest {
    private final Plans.Named source =
            new Plans.Named("rows", Csv.parse("a,b\n1,1\n5,2\n9,3\n0,4\n").memCopy());
    private final Pipeline rows = Pipeline.from(source);

    private Map<Integer, ValueRange> rangesOf(Pipeline pipeline) {
        pipeline.memCopy();
        return source.requests().get(source.requests().size() - 1).ranges();
    }

    @Test
    void aFilterThatWasWrittenLateReachesTheSource() {
        Pipeline late = rows.filter("b > 0").rename("a", "c").sort("b").join(table("other", "b\n2\n"), "b");

        assertThat(rangesOf(late.filter("c >= 2").filter("c < 7"))).containsEntry(0, new ValueRange(2, 6));
    }

    @Test
    void alternativesGiveTheRangeThatHoldsThemAll() {
        assertThat(rangesOf(rows.filter("a in (9, 3, 4)"))).isEqualTo(Map.of(0, new ValueRange(3, 9)));
        assertThat(rangesOf(rows.filter("a = 1 and b = 1 or a between 4 and 5")))
                .isEqualTo(Map.of(0, new ValueRange(1, 5)));
        assertThat(rangesOf(rows.filter("a in (1, b)"))).isEmpty();
        assertThat(rangesOf(rows.filter("a = 1 or b = 2"))).isEmpty();
        assertThat(rangesOf(rows.filter("a not in (1, 2)"))).isEmpty();
    }

    @Test
    void noRowIsSkippedThatCouldFail() {
        assertThat(rangesOf(rows.filter("a + b > 0").filter("a > 1"))).isEmpty();
    }

    @Test
    void aJoinPassesTheRangeOfItsKeys() {
        Pipeline wanted = table("wanted", "a\n4\n5\n");

        assertThat(rangesOf(rows.join(wanted, JoinOn.keys("a").how(How.SEMI))))
                .isEqualTo(Map.of(0, new ValueRange(4, 5)));
    }
}
