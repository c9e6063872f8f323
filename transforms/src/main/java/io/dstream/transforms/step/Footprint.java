package io.dstream.transforms.step;

import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import java.util.BitSet;

/**
 * An estimate of what a stage takes however few rows it holds. A plan adds these up, and shortens its chunks to fit.
 *
 * @param buffers how many buffers it fills for each chunk, each as large as a column
 * @param bytes what its objects take, those of the buffers included
 * @param depth how many stages it is made of that call each other for their rows, and so take room on the stack
 */
public record Footprint(long buffers, long bytes, int depth) {
    /** That of nothing. */
    public static final Footprint NONE = new Footprint(0, 0, 0);

    /** What a column takes in a schema, and in the arrays of a projection and of a chunk. */
    private static final int BYTES_PER_FIELD = 32;

    private static final int BYTES_PER_STAGE = 512;

    /** Returns that of one stage with so many buffers. */
    public static Footprint ofBuffers(long count) {
        return new Footprint(count, count * MemoryBudget.BYTES_PER_BUFFER, 1);
    }

    /** Returns that of a stage that may copy the columns that are wanted of it, and has a few buffers of its own. */
    public static Footprint ofCopying(BitSet wanted) {
        return ofBuffers(wanted.cardinality() + 4L);
    }

    /** Returns the bytes that any planned stage with some columns takes, beside its footprint. */
    public static long bytesOfPlan(Schema output) {
        return BYTES_PER_STAGE + (long) BYTES_PER_FIELD * output.size();
    }

    /** Returns that of two stages in a row. */
    public Footprint plus(Footprint other) {
        return new Footprint(buffers + other.buffers, bytes + other.bytes, depth + other.depth);
    }

    /** Returns this with more buffers. */
    public Footprint plusBuffers(long more) {
        return new Footprint(buffers + more, bytes + more * MemoryBudget.BYTES_PER_BUFFER, depth);
    }

    /** Returns this with more objects. */
    public Footprint plusBytes(long more) {
        return new Footprint(buffers, bytes + more, depth);
    }
}
