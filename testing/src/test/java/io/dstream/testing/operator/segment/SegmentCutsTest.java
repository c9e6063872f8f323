package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.segment.Segments;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class SegmentCutsTest {
    private static List<Object> ids(Mode mode, Segments segments, Type type, Object... times) {
        return Typed.valuesOf(mode.from(Typed.column(type, times)).segment(segments.id("id")), "id");
    }

    @EveryMode
    void sizeChunkCutsTheStreamOrEachOfItsSegments(Mode mode) {
        Pipeline rows = mode.csv("k,v\na,1\na,2\na,4\nb,8\nb,16\n");

        assertRows(rows.drop("k").sizeChunk(2).diffChunk("v", 1), "v,v_d1\n2,1\n8,4\n");
        assertRows(rows.segment("k").sizeChunk(2).aggregate("total = sum(v)"), "k,total\na,3\na,4\nb,24\n");
        assertThatThrownBy(() -> rows.sizeChunk(0)).isInstanceOf(PlanException.class);
    }

    @EveryMode
    void onlyALongerPauseCutsAndANewKeyStartsTimeAfresh(Mode mode) {
        Pipeline rows = mode.csv("""
                k,t
                a,2026-01-01T10:00:00
                a,2026-01-01T10:05:00
                a,2026-01-01T10:10:01
                b,
                b,2026-01-01T09:00:00
                b,2026-01-01T09:00:00
                """);

        assertRows(rows.segment(Segments.by("k").gap("t", "5m")).aggregate("n = count()"), "k,n\na,2\na,1\nb,3\n");
        assertRows(
                rows.segment(Segments.by("k").gap("t", Duration.ofMinutes(5)).id("trip"))
                        .aggregate("n = count()"),
                "k,trip,n\na,1,2\na,2,1\nb,3,3\n");
    }

    @EveryMode
    void gapsWorkOnEveryNumberAndTime(Mode mode) {
        for (Typed typed : Typed.all()) {
            Type type = typed.type();
            if (type.isNumber() || type.hasUnit() || type.equals(Type.DATE)) {
                Segments anyPause = Segments.by().gap("v", type.isNumber() ? "0" : "0s");

                assertThat(ids(mode, anyPause, type, typed.values("-LL-MHH").toArray()))
                        .as(type.toString())
                        .containsExactly(1L, 1L, 1L, 1L, 2L, 3L, 3L);
            }
        }
    }

    @EveryMode
    void pausesAreMeasuredExactly(Mode mode) {
        LocalDate day = LocalDate.of(2026, 1, 1);

        assertThat(ids(mode, Segments.by().gap("v", 2.5), Type.INT64, Long.MIN_VALUE, 0, 2, 5, Long.MAX_VALUE))
                .containsExactly(1L, 2L, 2L, 3L, 4L);
        assertThat(ids(mode, Segments.by().gap("v", "1e30"), Type.INT64, Long.MIN_VALUE, Long.MAX_VALUE))
                .containsExactly(1L, 1L);
        assertThat(ids(mode, Segments.by().gap("v", "36h"), Type.DATE, day, day.plusDays(1), day.plusDays(3)))
                .containsExactly(1L, 1L, 2L);
        for (Type type : List.of(Type.FLOAT32, Type.FLOAT64)) {
            assertThat(ids(mode, Segments.by().gap("v", 0.1), type, 0.2, 0.3, Double.NaN, 0.4, 0.5001))
                    .containsExactly(1L, 1L, 1L, 1L, 2L);
        }
    }

    @EveryMode
    void timeRunningBackwardNamesTheFirstSuchRowOnceThoseBeforeItAreRead(Mode mode) {
        Pipeline rows = mode.csv("s,t\n1,1.5\n2,2.5\n3,9.5\n4,8.5\n0,10\n")
                .segment(Segments.by().gap("s", 1).gap("t", 1));

        assertThatThrownBy(rows::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 4", "\"t\"", "backward", "8.5");
        assertRows(rows.head(3).aggregate("n = count()"), "n\n2\n1\n");
    }

    @Test
    void gapsThatDoNotFitAreRefused() {
        Pipeline rows = Pipeline.from(Csv.parse("n,t,s\n1,2026-01-01,x\n"));

        assertThatThrownBy(rows.segment(Segments.by().gap("t", 5))::memCopy)
                .isInstanceOf(TypeException.class)
                .hasMessageContaining("Give it a unit");
        assertThatThrownBy(rows.segment(Segments.by().gap("n", "5m"))::memCopy).hasMessageContaining("without a unit");
        assertThatThrownBy(rows.segment(Segments.by().gap("s", "5m"))::memCopy).hasMessageContaining("is a string");
        assertThatThrownBy(rows.segment(Segments.by("s").id("n"))::memCopy).hasMessageContaining("Two columns");
        assertThatThrownBy(() -> Segments.by().gap("t", "1mo")).hasMessageContaining("fixed length");
        assertThatThrownBy(() -> Segments.by().gap("n", -1)).hasMessageContaining("negative");
        assertThatThrownBy(() -> rows.segment(Segments.by().id("id"))).hasMessageContaining("at least one column");
    }
}
