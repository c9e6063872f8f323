package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.stats.internal.formula.Variable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a variable of any type as the numbers of its distinct values, which may be far more than a design has levels. */
public final class ClusterReader extends VariableReader {
    private final Schema key;
    private @Nullable KeyNumbers clusters;

    public ClusterReader(Variable variable, Schema schema) {
        super(variable, variable.evaluator(schema));
        this.key = Schema.of(evaluator.field());
    }

    /** Starts the numbering, and returns what its caller is to clear once the rows are read. */
    public KeyNumbers open(Run run) {
        clusters = new KeyNumbers("clusters", run, 0);
        return clusters;
    }

    @Override
    void convert(Column column, double[] out) {
        int[] numbers = Objects.requireNonNull(clusters).number(Chunk.of(key, column));
        for (int row = 0; row < column.size(); row++) {
            out[row] =
                    column instanceof DoubleColumn floats && Double.isNaN(floats.raw(row)) ? Double.NaN : numbers[row];
        }
    }
}
