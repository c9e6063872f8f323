package io.dstream.internal;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets the internal packages reach the few members of the vocabulary that users must not see. Java has no friend
 * packages, so a class beside those members implements this and registers itself when it is loaded.
 */
public abstract class PackageAccess {
    private static @Nullable PackageAccess registered;

    static {
        try {
            Class.forName("io.dstream.VocabularyAccess");
        } catch (ClassNotFoundException impossible) {
            throw new AssertionError(impossible);
        }
    }

    public static PackageAccess get() {
        return Objects.requireNonNull(registered);
    }

    protected static void register(PackageAccess access) {
        registered = access;
    }

    /** Cuts a scan of all columns into the chunks that user code is promised. Closing the cursor closes the scan. */
    public abstract Dstream cursor(Dstream scan, int chunkSize, Run run);

    /** Returns a chunk for user code, which {@link #show} moves from some rows to others without allocating. */
    public abstract Chunk newView(Schema schema);

    public abstract void show(Chunk view, Chunk rows, int from, int to);

    /** Has a chunk that only one thread uses note the positions of the columns that it is asked for, or stop that. */
    public abstract void noteReads(Chunk chunk, @Nullable BitSet reads);

    /** Gives an unused column of a buffer room for some rows, which take at most so many bytes. */
    public abstract void reserve(ChunkBuffer buffer, int position, int rows, long bytes);

    /** Returns a bound on the bytes of any value of some text that has a dictionary. */
    public abstract int longestEntry(StringColumn text);

    /** Sets the listener of a buffer, and of the buffers of its elements or fields. */
    public abstract void watchGrowth(ColumnBuffer buffer, @Nullable GrowthListener listener);

    /** Returns the array that tells which rows of a buffer are null, for a loop to write until the buffer next grows. */
    public abstract boolean[] nullMask(ColumnBuffer buffer);

    public abstract Inference inference(Field field);

    public abstract Field field(String name, Type type, Inference inference);

    public abstract @Nullable MemoryPool sharedPool(Settings settings);

    public abstract Set<Stress> stresses(Settings settings);

    public abstract Settings withStresses(Settings settings, Set<Stress> stresses);
}
