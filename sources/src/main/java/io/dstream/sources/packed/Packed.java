package io.dstream.sources.packed;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.packed.internal.FileMatrix;
import io.dstream.sources.packed.internal.PackedMatrix;
import io.dstream.sources.packed.internal.PackedScan;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * A matrix of doubles in row-major order, as a source of float64 columns. NaN is null, unless {@code PackedSink} marked
 * it as a value. It is immutable.
 */
public final class Packed extends ChunkedSource<Packed> {
    private final String name;
    private final Supplier<PackedMatrix> matrix;

    private Packed(String name, Supplier<PackedMatrix> matrix) {
        this.name = name;
        this.matrix = matrix;
    }

    /** Reads a file of little-endian float64, which the file of the same name plus {@code .json} describes. */
    public static Packed read(Path file) {
        return new Packed(file.toString(), () -> new FileMatrix(file));
    }

    /** Reads an array of rows, each with a value for each name. It is not copied, and must not change. */
    public static Packed of(double[][] rows, String... names) {
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != names.length) {
                throw new PlanException(
                        "Row " + (row + 1) + " of the matrix has " + Messages.count(rows[row].length, "value")
                                + ", for " + Messages.count(names.length, "name") + ". Give one name for each column.");
            }
        }
        int width = names.length;
        return inMemory(names, rows.length, (first, count, into) -> {
            for (int row = 0; row < count; row++) {
                System.arraycopy(rows[(int) first + row], 0, into, row * width, width);
            }
        });
    }

    /** Reads rows that lie end to end, each with a value for each name. The array is not copied, and must not change. */
    public static Packed of(double[] values, String... names) {
        int width = names.length;
        if (width == 0 || values.length % width != 0) {
            throw new PlanException("A matrix of " + Messages.count(values.length, "value") + " cannot have "
                    + Messages.count(width, "column") + ". Give one name for each column.");
        }
        return inMemory(
                names,
                values.length / width,
                (first, count, into) -> System.arraycopy(values, (int) first * width, into, 0, count * width));
    }

    private static Packed inMemory(String[] names, int rows, PackedMatrix.Pass pass) {
        PackedMatrix matrix = new ArrayMatrix(PackedMatrix.schemaOf(List.of(names)), rows, pass);
        return new Packed("a matrix of " + Messages.count(rows, "row"), () -> matrix);
    }

    @Override
    public Schema schema() {
        return matrix.get().schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return RunContext.of(run).stateOf(this, PackedMatrix.class, matrix).schema();
    }

    @Override
    public Dstream scan(Request request) {
        return new PackedScan(RunContext.of(request.run()).stateOf(this, PackedMatrix.class, matrix), request);
    }

    @Override
    public String inputName() {
        return name;
    }

    private record ArrayMatrix(Schema schema, long rows, PackedMatrix.Pass pass) implements PackedMatrix {
        @Override
        public Pass open(Run run) {
            return pass;
        }
    }
}
