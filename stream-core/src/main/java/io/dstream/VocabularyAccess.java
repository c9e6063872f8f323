package io.dstream;

import io.dstream.internal.GrowthListener;
import io.dstream.internal.Inference;
import io.dstream.internal.MemoryPool;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.Stress;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This package's side of {@link PackageAccess}, which loads it by name. */
final class VocabularyAccess extends PackageAccess {
    static {
        register(new VocabularyAccess());
    }

    @Override
    public Dstream cursor(Dstream scan, int chunkSize, Run run) {
        return new Cursor(scan, chunkSize, run);
    }

    @Override
    public Chunk newView(Schema schema) {
        return Cursor.newView(schema);
    }

    @Override
    public void show(Chunk view, Chunk rows, int from, int to) {
        Cursor.show(view, rows, from, to);
    }

    @Override
    public void noteReads(Chunk chunk, @Nullable BitSet reads) {
        chunk.reads = reads;
    }

    @Override
    public void reserve(ChunkBuffer buffer, int position, int rows, long bytes) {
        buffer.reserve(position, rows, bytes);
    }

    @Override
    public int longestEntry(StringColumn text) {
        return Objects.requireNonNull(text.dictionary).longest();
    }

    @Override
    public boolean[] nullMask(ColumnBuffer buffer) {
        return buffer.nullMask();
    }

    @Override
    public void watchGrowth(ColumnBuffer buffer, @Nullable GrowthListener listener) {
        buffer.watchGrowth(listener);
    }

    @Override
    public Inference inference(Field field) {
        return field.inference;
    }

    @Override
    public Field field(String name, Type type, Inference inference) {
        return new Field(name, type, inference);
    }

    @Override
    public @Nullable MemoryPool sharedPool(Settings settings) {
        return settings.sharedPool();
    }

    @Override
    public Set<Stress> stresses(Settings settings) {
        return settings.stresses();
    }

    @Override
    public Settings withStresses(Settings settings, Set<Stress> stresses) {
        return settings.withStresses(stresses);
    }
}
