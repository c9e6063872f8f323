package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.FrameBuilder;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CursorTest {
    private static final long ONE_MIB = 1 << 20;

    @EveryMode
    void chunksAreFullEvenAfterAFilter(Mode mode) {
        int size = Math.min(mode.chunkSize(), 10);
        List<List<Object>> chunks =
                Typed.chunks(mode.from(Typed.everyType("L".repeat(20))).filter("n % 2 = 0"), "n");

        assertThat(chunks).hasSize((10 + size - 1) / size);
        assertThat(chunks.subList(0, chunks.size() - 1)).allMatch(chunk -> chunk.size() == size);
    }

    @EveryMode
    void segmentsOfEveryLengthComeWhole(Mode mode) {
        List<List<Object>> segments = new ArrayList<>();
        StringBuilder csv = new StringBuilder("k,s\n");
        for (int length = 1; length <= 16; length++) {
            List<Object> texts = new ArrayList<>();
            for (int row = 0; row < length; row++) {
                texts.add("row " + row + " of " + length);
                csv.append(length).append(',').append(texts.get(row)).append('\n');
            }
            segments.add(texts);
        }

        assertThat(Typed.chunks(mode.csv(csv.toString()).segment("k"), "s")).isEqualTo(segments);
    }

    @Test
    void aSegmentBeyondTheBudgetFailsOnlyWhereItMustBeHeld() {
        Pipeline giant = Pipeline.from(
                        DataFrame.builder().add("k", new long[200_000]).build())
                .with(Settings.defaults().withMemory(ONE_MIB))
                .segment("k");

        assertRows(giant.diffChunk("k", 2).aggregate("n = count()"), "k,n\n0,199998\n");
        try (Dstream cursor = giant.open()) {
            assertThatThrownBy(cursor::next)
                    .isInstanceOf(ResourceException.class)
                    .hasMessageContainingAll("One segment", "512 KiB", "unsegment");
            assertThatThrownBy(cursor::next)
                    .as("a failure is not followed by the rest")
                    .isInstanceOf(ResourceException.class);
        }
    }

    @Test
    void veryWideTablesComeInSmallerChunks() {
        FrameBuilder wide = DataFrame.builder();
        IntStream.range(0, 500).forEach(column -> wide.add("c" + column, new byte[3000]));

        assertThat(Typed.chunks(wide.build(), "c0")).extracting(List::size).containsExactly(2000, 1000);
    }

    @EveryMode
    void numbersReadAsEitherLayoutWhereThatIsExact(Mode mode) {
        try (Dstream cursor = mode.csv("k,i,x,big,half\n1,1,2.0,9007199254740993,0.5\n1,,3.0,1,1\n")
                .segment("k")
                .open()) {
            assertThat(cursor.next()).isTrue();

            assertThat(cursor.get("i").asDoubles().toArray()).containsExactly(1, Double.NaN);
            assertThat(cursor.getPos(2).asLongs().toArray()).containsExactly(2, 3);
            assertThatThrownBy(() -> cursor.get("i").asLongs().get(1)).isInstanceOf(DataException.class);
            assertThatThrownBy(cursor.get("big")::asDoubles).hasMessageContaining("9007199254740993");
            assertThatThrownBy(cursor.get("half")::asLongs).hasMessageContaining("0.5");
        }
    }

    @Test
    void thereIsNoChunkBeforeTheFirstAfterTheLastOrOnceClosed() {
        Dstream cursor = Typed.column(Type.INT8, 1).open();

        assertThatThrownBy(cursor::chunk).isInstanceOf(IllegalStateException.class);
        assertThat(List.of(cursor.next(), cursor.next())).containsExactly(true, false);
        assertThatThrownBy(cursor::chunk).isInstanceOf(IllegalStateException.class);
        cursor.close();
        assertThatThrownBy(cursor::next).hasMessageContaining("closed");
    }
}
