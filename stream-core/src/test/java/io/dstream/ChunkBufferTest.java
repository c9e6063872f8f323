package io.dstream;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A filter hands on an unread column with a chunk that passes whole, and leaves it out of any other. */
class ChunkBufferTest {
    private final Schema schema = Schema.of(new Field("read", Type.INT64), new Field("unread", Type.INT64));
    private final Chunk whole = Chunk.of(schema, Column.of(Type.INT64, 1L, 2L), Column.of(Type.INT64, 7L, 8L));
    private final Chunk partial = Chunk.of(schema, 2, new Column[] {Column.of(Type.INT64, 3L, 4L), null}, null);
    private final ChunkBuffer buffer = new ChunkBuffer(schema);

    @Test
    void aColumnThatOnlySomeAppendedRowsHaveIsAbsent() {
        buffer.append(whole, 0, 2);
        buffer.append(partial, 0, 2);

        Chunk copy = buffer.chunk().copy();

        assertThat(copy.column(0)).hasToString("int64[1, 2, 3, 4]");
        assertThat(copy.has(1)).isFalse();
    }

    @Test
    void aCopyLeavesOutTheTextThatANullPointsAt() {
        StringColumnBuffer source = new StringColumnBuffer();
        source.append("hidden".repeat(1000));
        source.append("kept");
        source.setNull(0);
        StringColumnBuffer copy = new StringColumnBuffer();

        copy.append(source.column(), 0, 2);

        assertThat(copy.column().toArray()).containsExactly(null, "kept");
        assertThat(copy.column().bytes().length).isLessThan(1000);
    }

    @Test
    void gatheringKeepsNoColumnOfAnEarlierChunk() {
        assertThat(buffer.gather(whole, new int[] {1}, 1).has(1)).isTrue();

        Chunk later = buffer.gather(partial, new int[] {1}, 1);

        assertThat(later.column(0)).hasToString("int64[4]");
        assertThat(later.has(1)).isFalse();
    }
}
