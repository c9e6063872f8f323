package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PivotInOnePassTest {
    private static final String LONG = "id,what,v\na,x,1\nb,y,2\na,y,3\nc,x,4\n";

    private final Plans.Named source = new Plans.Named("long", Csv.parse(LONG).memCopy());

    @Test
    void theRunThatFindsTheColumnsReadsItsInputOnceAndSoDoesEachLaterOne() {
        Pipeline wide = Pipeline.from(source).pivot(Pivot.of("what", "v")).filter("id != 'c'");

        assertRows(wide.memCopy(), "id,x,y\na,1,3\nb,,2\n");
        assertThat(source.requests()).hasSize(1);
        assertRows(wide.memCopy(), "id,x,y\na,1,3\nb,,2\n");
        assertThat(source.requests()).hasSize(2);
    }

    @Test
    void theNoticesOfEarlierStepsComeOnce() {
        List<String> notices = new ArrayList<>();

        Pipeline.from(source)
                .join(Csv.parse("id\na\nb\n"), "id")
                .pivot(Pivot.of("what", "v"))
                .with(Settings.defaults().withNotices(notices::add))
                .memCopy();

        assertThat(notices).containsExactly("Of 4 left rows, join dropped 1 with no match.");
    }

    @EveryMode
    void aLateSurpriseInEitherTableOfALaterJoinChangesNothing(Mode mode) {
        Pipeline late = mode.csv("id,what,v\n" + "a,x,1\n".repeat(9) + "a,y,0.5\n");
        Pipeline other = mode.csv("id,w\n" + "b,1\n".repeat(9) + "a,2.5\n");

        assertRows(late.pivot(Pivot.of("what", "v").aggregate("sum")).join(other, "id"), "id,x,y,w\na,9.0,0.5,2.5\n");
    }
}
