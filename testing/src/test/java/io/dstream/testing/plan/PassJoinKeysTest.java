package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Monitor;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PassJoinKeysTest {
    private final Map<String, Long> rowsOfStep = new HashMap<>();
    private final Settings profiled = Settings.defaults()
            .withNotices(notice -> {})
            .withMonitor(new Monitor() {
                @Override
                public boolean wantsProfile() {
                    return true;
                }

                @Override
                public void profile(String step, long rows, Duration time, long spilled) {
                    rowsOfStep.put(step.strip(), rows);
                }
            });

    /** Returns a table whose rows are numbered from 0, and refer in turn to each row of a table a tenth as long. */
    private static Pipeline numbered(String name, long rows, String parent) {
        return Pipeline.from(new Plans.Named(
                name + "s",
                DataFrame.builder()
                        .add(name, LongStream.range(0, rows).toArray())
                        .add(
                                parent,
                                LongStream.range(0, rows)
                                        .map(row -> row % (rows / 10))
                                        .toArray())
                        .build()));
    }

    private final Pipeline sales = numbered("sale", 10_000, "shop");
    private final Pipeline shops = numbered("shop", 1000, "town");
    private final Pipeline towns = numbered("town", 100, "land");

    private long rowsAfter(String start) {
        return rowsOfStep.entrySet().stream()
                .filter(step -> step.getKey().startsWith(start))
                .mapToLong(Map.Entry::getValue)
                .min()
                .orElseThrow();
    }

    @Test
    void aFilterOnTheLastTableReachesTheFirstThroughTheTableBetween() {
        assertRows(
                sales.join(shops, "shop")
                        .join(towns, "town")
                        .filter("land = 3")
                        .count()
                        .with(profiled),
                "rows\n1000\n");

        assertThat(rowsAfter("filter town by join key")).isBetween(100L, 150L);
        assertThat(rowsAfter("filter shop by join key")).isBetween(1000L, 1500L);
    }

    @Test
    void theKeysOfASmallLeftTableReachTheRowsBeforeTheRightOnesAggregate() {
        Pipeline counted = shops.filter("shop < 2").join(sales.aggregate(List.of("shop"), "n = count()"), "shop");

        assertRows(counted.with(profiled), "shop,town,n\n0,0,10\n1,1,10\n");
        assertThat(rowsAfter("aggregate")).isLessThan(20);
    }

    @Test
    void aFilteredLeftTableIsReadFirstEvenIfTheRightOneEndsUpSmaller() {
        Pipeline busy = sales.aggregate(List.of("shop"), "n = count()").filter("n = 10 and n in (9, 10)");

        assertRows(shops.filter("town = 1").join(busy, "shop").count().with(profiled), "rows\n10\n");
        assertThat(rowsAfter("aggregate")).isLessThan(50);
    }

    @Test
    void rowsThatComeOutAloneOrAreCheckedAreNotFiltered() {
        Pipeline few = shops.filter("town = 1");

        assertThat(Plans.steps(sales.join(few, JoinOn.keys("shop").how(How.FULL))))
                .doesNotContain("by join key");
        assertThat(Plans.steps(sales.join(few, JoinOn.keys("shop").expect(Expect.ONE_TO_ONE))))
                .doesNotContain("by join key");
        assertThat(Plans.steps(sales.join(few, JoinOn.keys("shop").how(How.ANTI))))
                .startsWith("sales\nanti join");
    }

    @Test
    void aPlainJoinStillCountsTheRowsThatItDrops() {
        List<String> notices = new ArrayList<>();

        sales.join(towns, JoinOn.keys("shop").rightOn("town"))
                .with(Settings.defaults().withNotices(notices::add))
                .memCopy();

        assertThat(notices).singleElement().asString().contains("dropped 9000 with no match");
    }

    @Test
    void aJoinThatSeesOnlySomeRowsGivesNoCounts() {
        Pipeline lefts = Pipeline.from(Csv.parse("k,v\n1,a\n1,b\n2,a\n3,a\n3,b\n"));
        Pipeline joined = lefts.join(Csv.parse("k,w\n1,x\n1,y\n1,z\n2,x\n2,z\n"), "k");
        Pipeline wanted = Pipeline.from(Csv.parse("v\na\n"));

        assertThat(noticesOf(joined.filter("v = 'a'"), false))
                .containsExactly("Of 5 left rows, join dropped 2 with no match and repeated 3 with several matches.");
        for (Pipeline reduced : List.of(
                joined.filter("v = 'a'"), joined.join(wanted, JoinOn.keys("v").how(How.SEMI)))) {
            assertThat(noticesOf(reduced, true))
                    .containsExactly(
                            "Of the left rows, join dropped some with no match and repeated some with several matches.");
        }
        assertThat(noticesOf(joined.filter("w != 'z'"), true))
                .containsExactly("Of the left rows, join repeated some with several matches.");
    }

    private static List<String> noticesOf(Pipeline pipeline, boolean rewrites) {
        List<String> notices = new ArrayList<>();
        pipeline.with(Settings.defaults().withPushdown(rewrites).withNotices(notices::add))
                .memCopy();
        return notices;
    }
}
