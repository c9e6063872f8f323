package io.dstream.testing.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.util.List;

class DividedGroupsTest {
    private static final String CLICKS = """
            day,u,t,page,land
            1,a,1,x,no
            1,a,2,y,no
            1,b,3,y,no
            2,a,50,x,no
            """;

    private static List<String> notices(Mode mode, Pipeline pipeline) {
        int before = mode.notices().size();
        pipeline.memCopy();
        return mode.notices().stream()
                .skip(before)
                .filter(notice -> notice.contains("unsegment"))
                .toList();
    }

    @EveryMode
    void everyKeyedStepSaysThatSessionsDivideItsGroups(Mode mode) {
        Pipeline sessions =
                mode.csv(CLICKS).sort("u").segment(Segments.by("u").gap("t", 10).id("visit"));

        assertThat(notices(mode, sessions.window(Over.group().by("u"), "n = count()")))
                .containsExactly("window works within each segment, and the segments in force divide the groups of u."
                        + " To work on each whole group, put unsegment before it.");
        assertThat(notices(mode, sessions.fillNA(Fill.forward().by("U,page"), "t")))
                .hasSize(1);
        assertThat(notices(mode, sessions.aggregate(List.of("u"), "n = count()")))
                .hasSize(1);
        assertThat(notices(mode, sessions.by("u"))).hasSize(1);
        Pipeline dated = sessions.mutate("date = cast('2026-01-01' as date)");
        assertThat(notices(mode, dated.resample(Resampling.of("date", "1d").by("u"), "n = count()")))
                .hasSize(1);
    }

    @EveryMode
    void thePlanShowsWhereSegmentsAreInForce(Mode mode) {
        Pipeline counted = mode.csv(CLICKS).segment("u").window("n = count()");

        assertThat(counted.explain())
                .contains("window n = count()  (within each segment of u)\n", "\n  in segments of u\n");
        assertThat(counted.sort("t").window("m = count()").explain())
                .contains("sort t  (ends the segments)\nwindow m = count()\n")
                .doesNotContain("in segments");
        assertThat(counted.aggregate("m = count()").explain())
                .contains("(within each segment of u)  (ends the segments)\n");
    }

    @EveryMode
    void otherWaysToDivideGroupsAreNoticed(Mode mode) {
        Pipeline clicks = mode.csv(CLICKS);

        for (Pipeline divided : List.of(
                clicks.segment("day", "u"),
                clicks.sizeChunk(2),
                clicks.segment("day").drop("day"))) {
            assertThat(notices(mode, divided.window(Over.group().by("u"), "n = count()")))
                    .hasSize(1);
        }
        assertThat(notices(mode, clicks.segment("day").window(Over.group().by("land"), "n = count()")))
                .hasSize(1);
    }

    @EveryMode
    void ordinaryUsesAreQuiet(Mode mode) {
        Pipeline clicks = mode.csv(CLICKS).sort("u");
        Pipeline sessions = clicks.segment(Segments.by("u").gap("t", 10));

        for (Pipeline quiet : List.of(
                sessions.window("n = count()"),
                sessions.unsegment().window(Over.group().by("u"), "n = count()"),
                sessions.fillNA(Fill.value(0).by("u"), "t"),
                clicks.segment("u").aggregate(List.of("page"), "n = count()"),
                clicks.segment("u").window(Over.group().by("u"), "n = count()"),
                clicks.segment(Segments.by("u").gap("t", 100)).aggregate(List.of("u"), "n = count()"))) {
            assertThat(notices(mode, quiet)).isEmpty();
        }
    }
}
