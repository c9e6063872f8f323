package io.dstream.sinks.packed;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.sinks.packed.internal.PackedArrays;
import io.dstream.sinks.packed.internal.PackedOutput;
import io.dstream.sinks.packed.internal.PackedWriter;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Writes a table of numbers as a matrix of doubles in row-major order. Null is stored as NaN and read back as null, and a
 * bool is 0 or 1. Other types, and an integer that a double cannot hold, are refused by name.
 */
public final class PackedSink implements Sink {
    private final Supplier<PackedOutput> opener;
    private final boolean isStaged;

    private PackedSink(Supplier<PackedOutput> opener, boolean isStaged) {
        this.opener = opener;
        this.isStaged = isStaged;
    }

    /**
     * Writes a file of nothing but little-endian float64 and, under the same name plus {@code .json}, its shape, names and
     * statistics. The two appear together when they are complete, and may be an input of the same run.
     */
    public static PackedSink to(Path file) {
        return new PackedSink(() -> PackedOutput.toFile(file), true);
    }

    /**
     * Writes the values to one stream and then their JSON description to another, under a name for messages. Both are flushed
     * but not closed.
     */
    public static PackedSink to(OutputStream values, OutputStream description, String name) {
        return new PackedSink(() -> PackedOutput.toStreams(values, description, name), false);
    }

    /** Returns a table as an array of rows, or throws if that takes more than the memory budget. */
    public static double[][] toRows(Source table) {
        return PackedArrays.rows(table);
    }

    /** Returns the rows of a table end to end, or throws if they take more than half of the memory budget. */
    public static double[] toFlat(Source table) {
        return PackedArrays.flat(table);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new PackedWriter(schema, opener);
    }

    @Override
    public boolean canStartOver() {
        return isStaged;
    }
}
