package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns counts into curves. Its input is sorted by time, with a segment for each curve, and its last columns are the
 * events and all who leave. A first pass finds how many each curve starts with.
 */
abstract class CurveOperator extends Transform {
    /** The 97.5% point of the normal distribution. */
    private static final double NORMAL_BOUND = 1.959963984540054;

    final int eventColumn;
    private final Dstream counts;
    private final Run run;

    /** The estimate, its standard error, and its bounds. */
    private final List<DoubleColumnBuffer> estimates =
            Stream.generate(() -> new DoubleColumnBuffer(Type.FLOAT64)).limit(4).toList();

    /** They outlast a reset. */
    private long[] sizes = {};

    private int curve = -1;

    CurveOperator(Dstream counts, Schema schema, Run run) {
        super(counts, schema);
        this.counts = counts;
        this.run = run;
        this.eventColumn = counts.numVar() - 2;
    }

    /** Returns the fields of {@link #estimates}. */
    static List<Field> estimateFields(String estimate) {
        return Stream.of(estimate, "std_error", "lower", "upper")
                .map(name -> new Field(name, Type.FLOAT64))
                .toList();
    }

    @Override
    protected final @Nullable Chunk produce() {
        if (sizes.length == 0) {
            sizes = measure();
        }
        estimates.forEach(DoubleColumnBuffer::clear);
        return super.produce();
    }

    private long[] measure() {
        long[] totals = new long[1];
        int index = -1;
        long segment = 0;
        while (counts.next()) {
            Chunk chunk = counts.chunk();
            LongColumn leaving = chunk.column(eventColumn + 1).asLongs();
            for (int row = 0; row < chunk.size(); row++) {
                long its = chunk.schema().isSegmented() ? chunk.segments().raw(row) : 0;
                if (index < 0 || its != segment) {
                    segment = its;
                    totals = ++index < totals.length ? totals : grown(totals);
                }
                totals[index] += leaving.raw(row);
            }
        }
        counts.reset();
        return totals;
    }

    private long[] grown(long[] totals) {
        long share = MemoryBudget.of(run).step();
        if (2L * Long.BYTES * totals.length > share) {
            throw MemoryBudget.of(run)
                    .exceeded("A count for each of more than " + totals.length + " curves", share, "Use fewer groups");
        }
        return Arrays.copyOf(totals, 2 * totals.length);
    }

    /** Moves on to the next curve, and returns how many it starts with. */
    final long startCurve() {
        return sizes[++curve];
    }

    /** Appends a chance, with a 95% interval on the logarithmic scale. A chance of zero has none. */
    final void appendEstimate(double chance, double relativeError) {
        estimates.get(0).append(chance);
        if (chance == 0) {
            estimates.subList(1, estimates.size()).forEach(DoubleColumnBuffer::appendNull);
            return;
        }
        double spread = Math.exp(NORMAL_BOUND * relativeError);
        estimates.get(1).append(chance * relativeError);
        estimates.get(2).append(chance / spread);
        estimates.get(3).append(Math.min(chance * spread, 1));
    }

    /** Returns a chunk of some columns and then the estimates that were appended. */
    final Chunk withEstimates(List<Column> columns) {
        return Chunk.of(
                schema(),
                Stream.concat(columns.stream(), estimates.stream().map(DoubleColumnBuffer::column))
                        .toArray(Column[]::new));
    }

    @Override
    protected void forget() {
        curve = -1;
    }
}
