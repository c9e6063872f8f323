package io.dstream.testing.operator.window;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;

/** Keys and times that have no values, have them only late in a file, or differ in type between two tables. */
class OddKeysAndTimesTest {
    private static final String ONE_ROW = "k,t\n1,5\n";
    private static final String NO_TIMES = "t,x\n,1\n,\"\"\n,3\n";

    @EveryMode
    void asOfFindsARightKeyThatComesAfterManyNulls(Mode mode) {
        Pipeline right = mode.csv("k,t,v\n" + ",1,0\n".repeat(50) + "1,2,7\n");

        assertRows(mode.csv(ONE_ROW).asofJoin(right, AsOf.on("t").by("k")), "k,t,v\n1,5,7\n");
    }

    @EveryMode
    void asOfFindsATimeThatComesAfterManyNulls(Mode mode) {
        String lateTime = "k,t,v\n" + "1,,0\n".repeat(50) + "1,5,7\n";

        assertRows(mode.csv(ONE_ROW).asofJoin(mode.csv(lateTime), AsOf.on("t").by("k")), "k,t,v\n1,5,7\n");
        assertRows(
                mode.csv(lateTime)
                        .drop("k")
                        .asofJoin(mode.csv(ONE_ROW), AsOf.on("t"))
                        .aggregate("found = count(k)"),
                "found\n1\n");
    }

    @EveryMode
    void asOfMeasuresBetweenUnsignedAndSignedTimes(Mode mode) {
        Pipeline unsigned = mode.csv("t,a\n5,1\n9,2\n").convert("t", Type.UINT64);
        Pipeline signed = mode.csv("t,b\n4,3\n6,4\n");

        assertRows(unsigned.asofJoin(signed, AsOf.on("t").within("1")), "t,a,b\n5,1,3\n9,2,\n");
        assertRows(signed.asofJoin(unsigned, AsOf.on("t").within("1")), "t,b,a\n4,3,\n6,4,1\n");
    }

    @EveryMode
    void asOfMatchesNothingIfNeitherSideHasTimes(Mode mode) {
        assertRows(
                mode.csv("t,a\n,1\n")
                        .asofJoin(mode.csv("t,b\n,2\n"), AsOf.on("t").within("5m")),
                "t,a,b\n,1,\n");
    }

    @EveryMode
    void aTimeColumnWithNoValuesMeasuresNothing(Mode mode) {
        Pipeline rows = mode.csv(NO_TIMES);

        assertRows(rows.window(Over.span("t", "5m"), "n = count()").aggregate("known = count(n)"), "known\n0\n");
        assertRows(rows.segment(Segments.by().gap("t", "5m")).aggregate("n = count()"), "n\n3\n");
        assertRows(rows.fillNA(Fill.backward().on("t"), "x").aggregate("total = sum(x)"), "total\n7\n");
        assertRows(rows.fillNA(Fill.linear().on("t"), "x").aggregate("total = sum(x)"), "total\n4.0\n");
    }

    @EveryMode
    void aLineLeavesAColumnWithNoValuesEmpty(Mode mode) {
        assertRows(mode.csv("t,x\n1,\n2,\n").fillNA(Fill.linear(), "x"), "t,x\n1,\n2,\n");
    }

    @EveryMode
    void aRepeatedRightKeyIsUnexpectedEvenIfNoLeftKeyCouldEqualIt(Mode mode) {
        Pipeline right = mode.csv("k,v\n1.0,1\n2.5,2\n2.5,3\n");
        for (How how : How.values()) {
            JoinOn on = JoinOn.keys("k").how(how).expect(Expect.MANY_TO_ONE);

            assertThatThrownBy(mode.csv(ONE_ROW).join(right, on)::memCopy)
                    .hasMessageContainingAll("right table", "row 3", "2.5");
        }
    }

    @EveryMode
    void aFullJoinFillsAKeyColumnThatHadNoValues(Mode mode) {
        Pipeline joined = mode.csv("k,a\n,1\n")
                .join(mode.csv("k,b\nx,2\n"), JoinOn.keys("k").how(How.FULL));

        assertRows(joined, "k,a,b\n,1,\nx,,2\n");
        assertThatThrownBy(joined.mutate("n = k + 1")::memCopy).hasMessageContaining("needs a number");
    }

    @EveryMode
    void aColumnWithNoValuesStillGoesWithAnyTypeAfterAJoin(Mode mode) {
        Pipeline joined = mode.csv("k,a\n1,\n").join(mode.csv("k,b\n1,\n"), "k");

        assertRows(joined.stack(mode.csv("k,a,b\n2,3,4\n")), "k,a,b\n1,,\n2,3,4\n");
    }
}
