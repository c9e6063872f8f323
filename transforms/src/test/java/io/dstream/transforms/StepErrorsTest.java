package io.dstream.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.DstreamException.Kind;
import io.dstream.Place;
import io.dstream.Remedy;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.reshape.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The errors of steps carry their kind, column, place and remedies as data. */
class StepErrorsTest {
    private final Pipeline table = Pipeline.from(DataFrame.builder()
            .add("k", new long[] {1, 2, 2})
            .add("v", new double[] {1, -1, 3})
            .add("s", new String[] {"a", "b", "b"})
            .build());

    private static DstreamException failureOf(Pipeline pipeline) {
        return catchThrowableOfType(DstreamException.class, pipeline::memCopy);
    }

    @Test
    void aKeyThatTheRightTableLacksKeepsItsKindAndPointsToRightOn() {
        Pipeline right = table.select("v");

        for (Pipeline joined : List.of(table.join(right, "k"), table.asofJoin(right, AsOf.on("k")))) {
            DstreamException failure = failureOf(joined);
            assertThat(failure.kind()).isEqualTo(Kind.UNKNOWN_COLUMN);
            assertThat(failure.diagnostic().candidates()).containsExactly("v");
            assertThat(failure.getMessage()).endsWith("give that with rightOn().");
            assertThat(failure.diagnostic().withFlags()).endsWith("give that with --right-on.");
        }
    }

    @Test
    void aRepeatedKeyHasItsRow() {
        DstreamException failure = failureOf(table.join(table, JoinOn.keys("k").expect(JoinOn.Expect.MANY_TO_ONE)));

        assertThat(failure.place().map(Place::row)).contains(3L);
    }

    @Test
    void aBadValueHasItsColumnAndRow() {
        DstreamException failure = failureOf(table.sample(Sample.rows(1).weight("v")));

        assertThat(failure.column()).contains("v");
        assertThat(failure.place().map(Place::row)).contains(2L);
    }

    @Test
    void aWrongTypeHasItsColumn() {
        for (Pipeline refused : List.of(table.center("s"), table.diffChunk("s", 1), table.ungroup("s"))) {
            assertThat(failureOf(refused).kind()).isEqualTo(Kind.WRONG_TYPE);
            assertThat(failureOf(refused).column()).contains("s");
        }
    }

    @Test
    void aCellWithSeveralValuesHasTwoRemedies() {
        DstreamException failure = failureOf(table.pivot(Pivot.of("s", "v")));

        assertThat(failure.remedies()).extracting(Remedy::option).containsExactly("id", "aggregate");
        assertThat(failure.getMessage()).doesNotContain("--");
    }

    @Test
    void aReportWordsItsRemediesAsMethods() {
        assertThat(EqualReport.of(table, table.sort("v")).toString()).contains("(withAnyOrder)", "(withKey)");
    }
}
