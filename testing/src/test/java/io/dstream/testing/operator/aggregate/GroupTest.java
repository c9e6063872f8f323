package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Monitor;
import io.dstream.ResourceException;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.TableAssertions;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Resampling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GroupTest {
    private static final String SALES =
            "day,shop,v\n1,b,1\n1,a,2\n1,c,\n1,b,4\n1,,8\n1,c,\n2,a,16\n2,b,32\n2,a,64\n1,a,128\n";

    @EveryMode
    void groupsComeInOrderOfFirstAppearanceAndNullIsOne(Mode mode) {
        assertRows(
                mode.csv(SALES).aggregate(List.of("shop"), "rows = count()", "s = sum(v)", "all = list(v)"),
                "shop,rows,s,all\nb,3,37,\"[1,4,32]\"\na,4,210,\"[2,16,64,128]\"\nc,2,,\"[null,null]\"\n,1,8,[8]\n");
    }

    @EveryMode
    void keysDivideEachSegment(Mode mode) {
        assertRows(
                mode.csv(SALES)
                        .segment("day")
                        .aggregate(List.of("shop", "day"), "m = median(v)", "n = count_distinct(v)"),
                "day,shop,m,n\n1,b,2.5,2\n1,a,2.0,1\n1,c,,0\n1,,8.0,1\n2,a,40.0,2\n2,b,32.0,1\n1,a,128.0,1\n");
    }

    @EveryMode
    void aKeyMayBeAFormulaAndAggregatesStillSeeTheColumn(Mode mode) {
        Pipeline table = mode.csv("a,s\n1,xy\n2,xz\n3,xy\n5,q\n");

        assertRows(table.aggregate(List.of("a = a % 2"), "t = sum(a) + a"), "a,t\n1,10\n0,2\n");
        assertRows(
                table.aggregate(List.of("upper(substr(s, 1, 1)), big = a in (3, 5)")),
                "\"upper(substr(s, 1, 1))\",big\nX,false\nX,true\nQ,true\n");
        assertThatThrownBy(() -> table.aggregate(List.of("k = a % 2"), "x = a").schema())
                .hasMessageContaining("has a value in each row");
        assertThatThrownBy(() -> table.aggregate(List.of("b")).schema()).hasMessageContaining("No column \"b\"");
    }

    @EveryMode
    void noRowsGiveNoGroupsButOneRowWithoutKeys(Mode mode) {
        Pipeline none = mode.csv(SALES).filter("v < 0");

        assertRows(none.aggregate(List.of("shop"), "n = count()"), "shop,n\n");
        assertRows(
                none.aggregate("n = count_distinct(v)", "m = median(v)", "f = first(shop)", "c = corr(v, day)"),
                "n,m,f,c\n0,,,\n");
    }

    @EveryMode
    void quantilesInterpolateNumbersAndTimes(Mode mode) {
        assertRows(
                mode.csv("v,d,far\n10,2026-01-01,-Inf\n40,2026-01-02,1\n20,,Inf\n30,,Inf\n")
                        .aggregate(
                                "a = quantile(v, 0)",
                                "b = quantile(v, 0.9)",
                                "c = quantile(v, 1)",
                                "d = median(d)",
                                "e = median(far)",
                                "f = quantile(far, 1/3)"),
                "a,b,c,d,e,f\n10.0,37.0,40.0,2026-01-01T12:00:00,Infinity,1.0\n");
        assertThatThrownBy(
                        () -> mode.csv(SALES).aggregate("q = quantile(v, 90)").schema())
                .hasMessageContaining("from 0 to 1");
    }

    @EveryMode
    void correlationKeepsItsDigitsUnderAHugeOffset(Mode mode) {
        assertRows(
                mode.csv("x,y\n9007199254740993,3\n9007199254740994,2\n,7\n9007199254740995,1\n")
                        .aggregate("r = corr(x, y)", "flat = corr(x, 1)"),
                "r,flat\n-1.0,NaN\n");
    }

    @EveryMode
    void anOverflowNamesTheSameResultRowInEveryMode(Mode mode) {
        Pipeline sums = mode.csv("k,v\nz,1\ny,1\nx,1\nw,9223372036854775807\nw,1\na,1\n")
                .aggregate(List.of("k"), "s = sum(v)");

        assertThatThrownBy(sums::memCopy).hasMessageContaining("row 4").hasMessageContaining("overflows");
        assertRows(sums.head(3), "k,s\nz,1\ny,1\nx,1\n");
    }

    @Test
    void floatSumsAreTheSameToTheLastBitWhenGroupsSpill() {
        Random random = new Random(1);
        DataFrame frame = DataFrame.builder()
                .add("k", random.longs(200_000, 0, 50_000).toArray())
                .add("v", random.doubles(200_000).toArray())
                .build();
        Pipeline groups = Pipeline.from(frame)
                .mutate("text = concat('value ', cast(v as string))")
                .aggregate(
                        List.of("k"),
                        "s = sum(v)",
                        "d = sd(v)",
                        "m = median(v)",
                        "top = max(text)",
                        "final = last(text)",
                        "n = count_distinct(text)");

        TableAssertions.assertSameRows(groups.with(frame.settings().withMemory(1 << 20)), groups);
    }

    @EveryMode
    void aColumnWithNoValuesHasNullAggregates(Mode mode) {
        assertRows(
                mode.csv("k,v\na,\n").aggregate(List.of("k>'b'"), "s = sum(v)", "m = median(v * 2)"),
                "k>'b',s,m\nfalse,,\n");
        assertRows(mode.csv("t,v\n").resample(Resampling.of("t", "1d"), "s = sum(v)"), "t,s\n");
        assertRows(mode.csv("k,v\n" + "a,\n".repeat(20) + "a,2.5\n").aggregate("s = sum(v)"), "s\n2.5\n");
        assertThatThrownBy(() -> mode.csv("k,v\n" + "a,\n".repeat(20) + "a,x\n")
                        .aggregate("s = sum(v)")
                        .memCopy())
                .hasMessageContaining("is a string");
    }

    @Test
    void textThatGrowsInGroupsAlreadyLetInSpills() {
        List<Long> spilled = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public boolean wantsProfile() {
                return true;
            }

            @Override
            public void profile(String step, long rows, Duration time, long bytes) {
                spilled.add(bytes);
            }
        };
        DataFrame frame = DataFrame.builder()
                .add("n", LongStream.range(0, 3_000).toArray())
                .build();
        Pipeline groups = Pipeline.from(frame.chunkSize(50))
                .mutate("note = concat(case when n < 1000 then '' else '" + "x".repeat(1000)
                        + "' end, cast(n as string))")
                .aggregate(List.of("k = n % 1000"), "top = max(note)", "low = min(note)", "final = last(note)");

        TableAssertions.assertSameRows(
                groups.with(frame.settings().withMemory(1 << 20).withMonitor(monitor)), groups);
        assertThat(spilled.get(2)).isGreaterThan(1_000_000);
    }

    @Test
    void aListThatCannotFitSaysSo() {
        DataFrame frame = DataFrame.builder()
                .add("v", LongStream.range(0, 100_000).toArray())
                .build();

        assertThatThrownBy(() -> Pipeline.from(frame)
                        .with(frame.settings().withMemory(1 << 20))
                        .aggregate("l = list(v)")
                        .memCopy())
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("The list of one group");
    }

    @EveryMode
    void distinctLooksAtTheWholeStreamAndKeepsTheSegments(Mode mode) {
        Pipeline days = mode.csv(SALES).segment("day");

        assertRows(days.distinct("shop").aggregate("s = sum(v)"), "day,s\n1,11\n");
        assertRows(days.duplicates("shop").aggregate("s = sum(v)"), "day,s\n1,4\n2,112\n1,128\n");
        assertRows(days.duplicates(), "day,shop,v\n1,c,\n");
    }

    @EveryMode
    void theyKeepTheContract(Mode mode) {
        DataFrame frame = RandomTables.of(new Random(3), 25);

        Contract.checkStep(
                mode,
                frame,
                table -> table.sizeChunk(9).aggregate(List.of("k = n % 5"), "m = median(n)", "l = last(string)"));
        Contract.checkStep(
                mode, frame, table -> table.sizeChunk(9).mutate("k = n % 11").distinct("k"));
        assertThat(mode.from(frame)
                        .sizeChunk(9)
                        .aggregate(List.of("n"))
                        .schema()
                        .isSegmented())
                .isFalse();
    }
}
