package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.ChunkFilter;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.stream.Stream;

class SegmentTest {
    @EveryMode
    void aKeyThatComesBackStartsAnotherSegment(Mode mode) {
        assertThat(Typed.chunks(mode.csv("k\nA\nA\nB\nA\n").segment("k"), "k"))
                .containsExactly(List.of("A", "A"), List.of("B"), List.of("A"));
    }

    @EveryMode
    void everyTypeIsAKeyAndNullEqualsOnlyNull(Mode mode) {
        for (Typed typed : Typed.all()) {
            assertThat(Typed.chunks(mode.from(typed.frame("--LLL-HHHHHHHHL")).segment("v"), "v"))
                    .isEqualTo(Stream.of("--", "LLL", "-", "HHHHHHHH", "L")
                            .map(typed::values)
                            .toList());
        }
    }

    @EveryMode
    void nanEqualsNanAndZeroEqualsMinusZero(Mode mode) {
        Pipeline rows = mode.from(Typed.column(Type.FLOAT64, Double.NaN, Double.NaN, null, 0.0, -0.0));

        assertThat(Typed.chunks(rows.segment("v"), "v")).extracting(List::size).containsExactly(2, 1, 2);
    }

    @EveryMode
    void anyOfSeveralKeysCuts(Mode mode) {
        Pipeline rows = mode.csv("a,b,n\n1,x,1\n1,x,2\n1,y,3\n2,y,4\n");

        assertThat(Typed.chunks(rows.segment("a", "b"), "n"))
                .containsExactly(List.of(1L, 2L), List.of(3L), List.of(4L));
        assertThat(rows.segment("a, B").schema().segmentKeys()).containsExactly("a", "b");
    }

    @EveryMode
    void segmentReplacesEarlierSegmentsAndUnsegmentEndsThem(Mode mode) {
        Pipeline rows = mode.csv("a,b,n\n1,x,1\n2,x,2\n2,y,4\n").segment("a");

        assertThat(Typed.chunks(rows.segment("b"), "n")).containsExactly(List.of(1L, 2L), List.of(4L));
        assertRows(rows.unsegment().diffChunk("n", 1), "a,b,n,n_d1\n2,x,2,1\n2,y,4,2\n");
    }

    @EveryMode
    void droppingOrChangingAKeyMovesNoBoundary(Mode mode) {
        Pipeline rows = mode.csv("k,n\n1,1\n1,2\n2,3\n").segment("k");

        for (Pipeline changed : List.of(
                rows.drop("k"), rows.select("n"), rows.mutate("k = 0"), rows.rename("k", "key"), rows.head(3))) {
            assertThat(Typed.chunks(changed, "n")).containsExactly(List.of(1L, 2L), List.of(3L));
        }
    }

    @EveryMode
    void neighboursOfAnEmptiedSegmentDoNotMerge(Mode mode) {
        Pipeline rows =
                mode.csv("k,v,mark\na,1,x\na,2,x\nb,9,\na,10,x\na,14,x\n").segment("k");
        ChunkFilter marked = (chunk, kept) -> kept.removeNulls(chunk.get("mark"));

        for (Pipeline filtered : List.of(rows.filter("k = 'a'"), rows.dropNA("mark"), rows.filter(marked))) {
            assertRows(filtered.diffChunk("v", 1).drop("mark"), "k,v,v_d1\na,2,1\na,14,4\n");
        }
    }
}
