package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class CenterTest {
    private static double[] centered(Mode mode, Type type, Object... values) {
        return mode.from(Typed.column(type, values))
                .center("v")
                .memCopy()
                .column("v")
                .asDoubles()
                .toArray();
    }

    @EveryMode
    void theMeanIsThatOfTheWholeStreamAndNullsAndSegmentsStay(Mode mode) {
        Pipeline rows = mode.csv("k,v\na,1\na,2\nb,\nb,6\n").segment("k").center("v");

        assertRows(rows, "k,v\na,-2.0\na,-1.0\nb,\nb,3.0\n");
        assertRows(rows.head(1), "k,v\na,-2.0\n");
        assertRows(rows.aggregate("n = count()"), "k,n\na,2\nb,2\n");
        assertThat(mode.notices()).isEmpty();
    }

    @EveryMode
    void scalingDividesByTheSampleDeviation(Mode mode) {
        assertRows(
                mode.csv("a,b\n1,10.5\n3,20.5\n5,30.5\n").centerAndScale("a", "b"),
                "a,b\n-1.0,-1.0\n0.0,0.0\n1.0,1.0\n");
    }

    @EveryMode
    void aLargeOffsetCostsNoDigits(Mode mode) {
        double[] thirds = {-1 / 3.0, -1 / 3.0, 2 / 3.0};
        BigInteger belowMax = Typed.MAX_UINT64.subtract(BigInteger.ONE);

        assertThat(centered(mode, Type.FLOAT64, 1e15, 1e15, 1e15 + 1)).containsExactly(thirds, within(1e-15));
        assertThat(centered(mode, Type.INT64, Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1))
                .containsExactly(thirds, within(1e-15));
        assertThat(centered(mode, Type.UINT64, belowMax, belowMax, Typed.MAX_UINT64))
                .containsExactly(thirds, within(1e-12));
    }

    @EveryMode
    void whatCannotBeScaledGetsANoticeAndWhatCannotBeCenteredFails(Mode mode) {
        assertRows(
                mode.csv("a,b\n0.1,1\n0.1,NaN\n0.1,3\n0.1,5\n").centerAndScale("a", "b"),
                "a,b\n0.0,-1.0\n0.0,NaN\n0.0,0.0\n0.0,1.0\n");

        assertThat(mode.notices()).singleElement().asString().contains("\"a\" does not vary");
        assertThatThrownBy(mode.csv("v\n1\nInfinity\n").center("v")::memCopy).hasMessageContaining("infinite");
        assertThatThrownBy(mode.csv("s\nx\n").center("s")::memCopy).isInstanceOf(TypeException.class);
    }

    @EveryMode
    void aLateFractionCounts(Mode mode) {
        assertRows(mode.csv("v\n" + "3\n".repeat(49) + "15.5\n").center("v").head(1), "v\n-0.25\n");
    }

    @Test
    void aLongPipeIsKeptForTheSecondPass() {
        byte[] text = ("v\n" + "1000000\n3000000\n".repeat(100_000)).getBytes(StandardCharsets.UTF_8);
        Csv pipe = Csv.read(new ByteArrayInputStream(text), "stdin").type("v", Type.INT64);

        assertRows(Pipeline.from(pipe).center("v").tail(2), "v\n-1000000.0\n1000000.0\n");
    }
}
