package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Type;

/** {@code sum} and {@code mean} of floats. What each addition rounds away is added up too (Knuth's two-sum). */
final class FloatSum extends Accumulator {
    private static final int COUNT = 0;
    private static final int SUM = 1;
    private static final int LOST = 2;

    private final boolean isMean;

    private FloatSum(boolean isMean) {
        super(Type.FLOAT64, 3);
        this.isMean = isMean;
    }

    static Accumulator total() {
        return new FloatSum(false);
    }

    static Accumulator mean() {
        return new FloatSum(true);
    }

    @Override
    void add(Column values, Runs runs) {
        for (int run = 0; run < runs.count(); run++) {
            add((DoubleColumn) values, runs.start(run), runs.end(run), runs.group(run));
        }
    }

    private void add(DoubleColumn values, int from, int to, int group) {
        boolean mayHaveNulls = values.mayHaveNulls();
        double sum = getDouble(group, SUM);
        double lost = getDouble(group, LOST);
        int nulls = 0;
        for (int row = from; row < to; row++) {
            if (mayHaveNulls && values.isNull(row)) {
                nulls++;
                continue;
            }
            double value = values.raw(row);
            double next = sum + value;
            double added = next - sum;
            lost += (sum - (next - added)) + (value - added);
            sum = next;
        }
        set(group, COUNT, get(group, COUNT) + (to - from - nulls));
        setDouble(group, SUM, sum);
        setDouble(group, LOST, lost);
    }

    @Override
    void finish(Batch batch) {
        double[] out = batch.doubles();
        for (int group = 0; group < batch.size(); group++) {
            long count = get(group, COUNT);
            double lost = getDouble(group, LOST);
            // An infinite sum makes the correction NaN.
            double total = getDouble(group, SUM) + (Double.isFinite(lost) ? lost : 0);
            out[group] = isMean ? total / (double) count : total;
            if (count == 0) {
                batch.setNull(group);
            }
        }
    }
}
