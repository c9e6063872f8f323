package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Sample;
import java.util.List;

class SmallGroupsSampleTest {
    @EveryMode
    void aFractionLosesNoGroup(Mode mode) {
        Pipeline rows = mode.csv("g\n" + "common\n".repeat(100) + "rare\n".repeat(2));

        assertRows(sizes(rows, Sample.fraction(0.5)), "g,n\ncommon,50\nrare,1\n");
        assertThat(mode.notices()).isEmpty();
        assertRows(sizes(rows, Sample.fraction(0.145)), "g,n\ncommon,15\nrare,1\n");
        assertThat(mode.notices()).singleElement().asString().contains("keeps one row of each");
        assertRows(sizes(rows, Sample.fraction(0)), "g,n\n");
        assertRows(sizes(rows, Sample.rows(0)), "g,n\n");
    }

    private static Pipeline sizes(Pipeline rows, Sample sample) {
        return rows.sample(sample.by("g")).aggregate(List.of("g"), "n = count()");
    }
}
