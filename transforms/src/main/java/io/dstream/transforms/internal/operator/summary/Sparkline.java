package io.dstream.transforms.internal.operator.summary;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a column's finite numbers or times in ten characters, found in one pass.
 *
 * <p>It counts in cells that are a power of two wide, and joins them in pairs as the range grows. So the counts do not
 * depend on the order of the rows.
 */
public final class Sparkline {
    private static final int CELLS = 256;

    /** What its counts take. */
    public static final int BYTES = CELLS * Long.BYTES;

    private static final int BARS = 10;
    private static final int DOUBLE_FRACTION_BITS = 52;

    /** The first stands for no rows, and the lowest block for few. */
    private static final String HEIGHTS = "·▁▂▃▄▅▆▇█";

    private final Type type;
    private final boolean isWhole;
    private long[] counts = {};
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private double cellsPerUnit;
    private double firstCell;

    public Sparkline(Type type) {
        this.type = type;
        this.isWhole = !type.isFloat() && !type.isDecimal();
        this.cellsPerUnit = isWhole ? 1 : 0x1p1023;
    }

    public void add(Column column) {
        if (!isWhole) {
            addFloats(column.asDoubles());
        } else if (column instanceof LongColumn longs) {
            addLongs(longs, type.equals(Type.UINT64) ? 0x1p64 : 0);
        }
    }

    private void addFloats(DoubleColumn column) {
        for (int row = 0; row < column.size(); row++) {
            double value = column.get(row);
            if (Double.isFinite(value)) {
                count(value);
            }
        }
    }

    private void addLongs(LongColumn column, double wrap) {
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                double value = (double) column.raw(row);
                count(value < 0 ? value + wrap : value);
            }
        }
    }

    private void count(double value) {
        if (value < min || value > max) {
            min = Math.min(min, value);
            max = Math.max(max, value);
            coverRange();
        }
        counts[(int) (Math.floor(value * cellsPerUnit) - firstCell)]++;
    }

    private void coverRange() {
        double finest = Math.scalb(1.0, DOUBLE_FRACTION_BITS - Math.getExponent(Math.max(-min, max)));
        double coarser = Math.min(cellsPerUnit, finest);
        while (Math.floor(max * coarser) - Math.floor(min * coarser) >= CELLS) {
            coarser /= 2;
        }
        double first = Math.floor(min * coarser);
        if (counts.length == 0 || coarser != cellsPerUnit || first != firstCell) {
            long[] joined = new long[CELLS];
            for (int cell = 0; cell < counts.length; cell++) {
                if (counts[cell] > 0) {
                    double start = Math.max((firstCell + cell) / cellsPerUnit, min);
                    joined[(int) (Math.floor(start * coarser) - first)] += counts[cell];
                }
            }
            counts = joined;
            cellsPerUnit = coarser;
            firstCell = first;
        }
    }

    /** Returns the bars from the least value to the greatest, or null if there are none. */
    public @Nullable String draw() {
        if (min > max) {
            return null;
        }
        int cells = (int) (Math.floor(max * cellsPerUnit) - firstCell) + 1;
        int bars = Math.min(cells, BARS);
        // A cell that two bars share is divided, or else even data would look jagged.
        double[] shares = new double[bars];
        for (int part = 0; part < cells * bars; part++) {
            shares[part / cells] += (double) counts[part / bars];
        }
        double tallest = Arrays.stream(shares).max().orElseThrow();
        StringBuilder text = new StringBuilder();
        for (double share : shares) {
            text.append(HEIGHTS.charAt((int) Math.ceil(share / tallest * (HEIGHTS.length() - 1))));
        }
        return text.toString();
    }
}
