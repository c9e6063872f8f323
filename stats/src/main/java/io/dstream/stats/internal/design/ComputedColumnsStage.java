package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A stage that computes float64 columns from variables. Where a result is NaN, as for a missing value, it gives null.
 *
 * @param output the columns that come out
 * @param newReaders makes, for each thread, the readers of the variables
 * @param newKernel makes, for each thread, what computes from them
 */
public record ComputedColumnsStage(
        Projection output, Supplier<List<VariableReader>> newReaders, Supplier<Kernel> newKernel) implements RowStage {

    /** Computes the first rows of one of the new columns. */
    @FunctionalInterface
    public interface Kernel {
        /** Fills the start of an array with the column that has an index among the new ones. */
        void compute(int index, double[][] variables, int rows, double[] out);
    }

    /** Checks the names and types of the variables. */
    public ComputedColumnsStage {
        List<VariableReader> unused = newReaders.get();
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        newReaders.get().forEach(reader -> needed.or(reader.reads()));
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        List<VariableReader> readers = newReaders.get();
        Kernel kernel = newKernel.get();
        BitSet computed = output.computedAmong(wanted);
        DoubleColumnBuffer[] buffers = new DoubleColumnBuffer
                [output.computedAmong(Request.allColumns(schema())).length()];
        Arrays.setAll(buffers, index -> new DoubleColumnBuffer(Type.FLOAT64));
        return chunk -> {
            double[][] variables = VariableReader.readAll(readers, chunk);
            Column[] columns = new Column[buffers.length];
            for (int index = computed.nextSetBit(0); index >= 0; index = computed.nextSetBit(index + 1)) {
                double[] values = buffers[index].resize(chunk.size());
                kernel.compute(index, variables, chunk.size(), values);
                columns[index] = withNullForNaN(values, buffers[index]);
            }
            return output.apply(chunk, columns);
        };
    }

    private static Column withNullForNaN(double[] values, DoubleColumnBuffer buffer) {
        for (int row = 0; row < buffer.size(); row++) {
            if (Double.isNaN(values[row])) {
                buffer.setNull(row);
            }
        }
        return buffer.column();
    }
}
