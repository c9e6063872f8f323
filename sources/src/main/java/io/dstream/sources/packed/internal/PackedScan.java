package io.dstream.sources.packed.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a matrix into columns, a tile that stays in cache at a time. */
public final class PackedScan extends BaseDstream {
    private static final int TILE_VALUES = 1 << 15;

    private final PackedMatrix matrix;
    private final Run run;
    private final int[] wanted;
    private final DoubleColumnBuffer[] buffers;
    private final int tileRows;
    private final double[] tile;
    private PackedMatrix.Pass pass;
    private long nextRow;

    public PackedScan(PackedMatrix matrix, Request request) {
        super(matrix.schema());
        this.matrix = matrix;
        this.run = request.run();
        this.wanted = request.columns().get(0, schema().size()).stream().toArray();
        this.buffers = new DoubleColumnBuffer[wanted.length];
        Arrays.setAll(buffers, index -> new DoubleColumnBuffer(Type.FLOAT64));
        this.tileRows = Math.max(1, TILE_VALUES / Math.max(schema().size(), 1));
        this.tile = new double[tileRows * schema().size()];
        this.pass = matrix.open(run);
    }

    @Override
    protected @Nullable Chunk produce() {
        int rows = (int) Math.min(tileRows, matrix.rows() - nextRow);
        if (rows == 0) {
            return null;
        }
        pass.read(nextRow, rows, tile);
        nextRow += rows;
        Column[] columns = new Column[schema().size()];
        for (int index = 0; index < wanted.length; index++) {
            columns[wanted[index]] = column(wanted[index], rows, buffers[index]);
        }
        return Chunk.of(schema(), rows, columns, null);
    }

    private Column column(int position, int rows, DoubleColumnBuffer buffer) {
        double[] values = buffer.resize(rows);
        int width = schema().size();
        for (int row = 0; row < rows; row++) {
            values[row] = tile[row * width + position];
            if (Double.isNaN(values[row]) && Double.doubleToRawLongBits(values[row]) != MatrixDescription.NAN_BITS) {
                buffer.setNull(row);
            }
        }
        if (!matrix.keepsNaN() && buffer.column().mayHaveNulls()) {
            run.notice("NaN in a packed matrix is read as null, which stands for a missing value."
                    + " To have NaN again, use coalesce(x, 0 / 0).");
        }
        return buffer.column();
    }

    @Override
    public long numObs() {
        return matrix.rows();
    }

    @Override
    protected void rewind() {
        pass.close();
        nextRow = 0;
        pass = matrix.open(run);
    }

    @Override
    protected void release() {
        pass.close();
    }
}
