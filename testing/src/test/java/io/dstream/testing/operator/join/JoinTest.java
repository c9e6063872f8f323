package io.dstream.testing.operator.join;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.TableAssertions;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class JoinTest {
    private static final String LEFT = "k,v\n7,a\n,b\n1,c\n7,d\n2,e\n";
    private static final String RIGHT = "k,v\n9,w\n7,x\n,y\n7,z\n2,q\n,n\n";

    @EveryMode
    void unmatchedRightRowsComeLastAsOneSegment(Mode mode) {
        Pipeline joined = mode.csv(LEFT)
                .sizeChunk(3)
                .join(mode.csv(RIGHT), JoinOn.keys("k").how(How.FULL));

        assertRows(joined, "k,v,v_right\n7,a,x\n7,a,z\n,b,\n1,c,\n7,d,x\n7,d,z\n2,e,q\n9,,w\n,,y\n,,n\n");
        assertRows(joined.aggregate("n = count()"), "n\n4\n3\n3\n");
    }

    @EveryMode
    void aNoticeCountsTheLeftRowsThatWereDroppedOrMultiplied(Mode mode) {
        mode.csv(LEFT).join(mode.csv(RIGHT), JoinOn.keys("k").how(How.SEMI)).memCopy();
        mode.csv(LEFT)
                .join(mode.csv(LEFT).distinct("k"), JoinOn.keys("k").how(How.LEFT))
                .memCopy();
        mode.csv(LEFT).join(mode.csv(RIGHT), "k").memCopy();

        assertThat(mode.notices())
                .containsExactly("Of 5 left rows, join dropped 2 with no match and repeated 2 with several matches.");
    }

    @EveryMode
    void anExpectationNamesTheRepeatedKeyAndIgnoresNulls(Mode mode) {
        JoinOn oneToOne = JoinOn.keys("k").expect(Expect.ONE_TO_ONE);
        Pipeline unique = mode.csv(RIGHT).filter("v != 'z'");

        assertThatThrownBy(() -> mode.csv(LEFT).join(mode.csv(RIGHT), oneToOne).memCopy())
                .hasMessageContaining("right table")
                .hasMessageContaining("row 4 repeats k = \"7\"");
        assertThatThrownBy(() -> mode.csv(LEFT).join(unique, oneToOne).memCopy())
                .hasMessageContaining("left table");
        assertRows(
                mode.csv(LEFT).join(unique, oneToOne.expect(Expect.MANY_TO_ONE)).select("v_right"),
                "v_right\nx\nx\nq\n");
    }

    @EveryMode
    void keysOfUnlikeTypesMatchOnlyWhereTheyAreEqual(Mode mode) {
        Pipeline integers = mode.csv("k,l\n2,a\n9007199254740993,b\n");
        Pipeline floats = mode.csv("k,r\n2.5,x\n2.0,y\n9.007199254740992e15,z\n");
        Pipeline dates = mode.csv("k,l\n2026-01-01,a\n");
        Pipeline times = mode.csv("k,r\n2026-01-01T10:00:00,x\n2026-01-01T00:00:00,y\n");

        assertRows(integers.join(floats, "k"), "k,l,r\n2,a,y\n");
        assertRows(floats.join(integers, "k"), "k,r,l\n2.0,y,a\n");
        assertRows(dates.join(times, "k"), "k,l,r\n2026-01-01,a,y\n");
        assertRows(
                dates.join(times, JoinOn.keys("k").how(How.RIGHT)),
                "k,l,r\n2026-01-01T00:00:00,a,y\n2026-01-01T10:00:00,,x\n");
        assertThatThrownBy(() -> integers.join(mode.csv("k\n02\n"), "k").schema())
                .hasMessageContaining("\"k\" (int64) on the left with \"k\" (string) on the right");
    }

    @EveryMode
    void aFileWithOnlyAHeaderMatchesNothing(Mode mode) {
        JoinOn full = JoinOn.keys("k").how(How.FULL);

        assertRows(mode.csv("k\n1\n").join(mode.csv("k,r\n"), JoinOn.keys("k").how(How.LEFT)), "k,r\n1,\n");
        assertRows(mode.csv("k\n1\n").join(mode.csv("k,r\n"), full), "k,r\n1,\n");
        assertThat(mode.csv("k,l\n").join(mode.csv("k\n1\n"), full).getCol("k").type())
                .isEqualTo(Type.INT64);
    }

    @EveryMode
    void aKeyThatIsEmptyOnlyAtFirstStillMatches(Mode mode) {
        Pipeline late = mode.csv("r,k\n" + "none,\n".repeat(20) + "x,1\n");

        assertRows(mode.csv("k\n1\n").join(late, "k"), "k,r\n1,x\n");
        assertRows(late.join(mode.csv("k\n1\n"), "k"), "r,k\nx,1\n");
        assertThatThrownBy(() -> mode.csv("k\n1\n")
                        .join(mode.csv("r,k\n" + "none,\n".repeat(20) + "x,01\n"), "k")
                        .memCopy())
                .hasMessageContaining("(string) on the right");
    }

    @Test
    void oneGiantKeyOnTheRightSpills() {
        DataFrame right = DataFrame.builder()
                .add(
                        "k",
                        LongStream.range(0, 150_000)
                                .map(row -> row % 3 == 0 ? 1 : row % 3 == 1 ? 2 : -row)
                                .toArray())
                .add("r", LongStream.range(0, 150_000).toArray())
                .build();
        Pipeline joined = Pipeline.from(
                        DataFrame.builder().add("k", new long[] {1, -5, 1, 8}).build())
                .with(right.settings().withNotices(notice -> {}))
                .join(right, JoinOn.keys("k").how(How.FULL));

        assertRows(joined.count(), "rows\n200001\n");
        TableAssertions.assertSameRows(joined.with(joined.settings().withMemory(1 << 20)), joined);
    }

    @Test
    void aLongRowThatIsMatchedOftenMakesShortChunks() {
        Pipeline right = Pipeline.from(DataFrame.builder()
                        .add("k", LongStream.range(0, 1000).toArray())
                        .build())
                .mutate("doc = case when k = 0 then '" + "x".repeat(20_000) + "' end");
        Pipeline joined = Pipeline.from(
                        DataFrame.builder().add("k", new long[5000]).build())
                .join(right, "k");

        try (Dstream rows = Driver.scan(joined)) {
            while (rows.next()) {
                assertThat(rows.chunk().byteSize(0, rows.chunk().size())).isLessThan(3 << 20);
            }
            assertThat(rows.numObs()).isEqualTo(5000);
        }
    }

    @EveryMode
    void itKeepsTheContract(Mode mode) {
        DataFrame frame = RandomTables.of(new Random(4), 12);
        Pipeline right = mode.from(frame).mutate("k = n % 7 + 2");

        for (How how : How.values()) {
            Contract.checkStep(
                    mode,
                    frame,
                    table -> table.mutate("k = n % 5")
                            .sizeChunk(5)
                            .join(right, JoinOn.keys("k").how(how)));
        }
    }
}
