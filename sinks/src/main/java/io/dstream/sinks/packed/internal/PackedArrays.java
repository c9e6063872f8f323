package io.dstream.sinks.packed.internal;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.MemoryBudget;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a matrix in memory, as pieces that are each one row or many. */
public final class PackedArrays {
    private static final int ARRAY_OVERHEAD = 24;
    private static final long LARGEST_ARRAY_BYTES = (Integer.MAX_VALUE - 8L) * Double.BYTES;

    private final List<double[]> pieces = new ArrayList<>();
    private final boolean isFlat;
    private final int width;
    private final MemoryBudget budget;
    private final long share;
    private long bytes;

    private PackedArrays(boolean isFlat, int width, Run run) {
        this.isFlat = isFlat;
        this.width = width;
        this.budget = MemoryBudget.of(run);
        // Joining the pieces takes as much again.
        this.share = isFlat
                ? Math.min(run.settings().memory() / 2, LARGEST_ARRAY_BYTES)
                : run.settings().memory();
    }

    public static double[][] rows(Source table) {
        return collect(table, false).toArray(double[][]::new);
    }

    public static double[] flat(Source table) {
        List<double[]> pieces = collect(table, true);
        DoubleBuffer all = DoubleBuffer.allocate(
                pieces.stream().mapToInt(piece -> piece.length).sum());
        pieces.forEach(all::put);
        return all.array();
    }

    private static List<double[]> collect(Source table, boolean isFlat) {
        return Driver.run(table.settings(), run -> {
            try (Dstream rows = table.scan(Request.all(table, run))) {
                RowPacker packer = new RowPacker(rows.schema());
                PackedArrays arrays = new PackedArrays(isFlat, rows.numVar(), run);
                while (rows.next()) {
                    packer.pack(rows.chunk(), arrays::add);
                }
                return arrays.pieces;
            }
        });
    }

    private void add(double[] tile, int rows) {
        int count = isFlat ? 1 : rows;
        int length = isFlat ? rows * width : width;
        bytes += count * ((long) length * Double.BYTES + ARRAY_OVERHEAD);
        if (bytes > share) {
            throw budget.exceeded("The matrix", share, "Write it to a file with PackedSink.to");
        }
        for (int piece = 0; piece < count; piece++) {
            pieces.add(Arrays.copyOfRange(tile, piece * length, (piece + 1) * length));
        }
    }
}
