package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns counts into Kaplan-Meier curves. Its input has a segment for each curve and a row for each time: the keys, the
 * time, the events, and all who leave then. A first pass finds how many each curve starts with.
 */
public final class KaplanMeierOperator extends Transform {
    /** The 97.5% point of the normal distribution. */
    private static final double NORMAL_BOUND = 1.959963984540054;

    private static final List<String> ESTIMATES = List.of("survival", "std_error", "lower", "upper");

    private final Dstream counts;
    private final Run run;
    private final int eventColumn;
    private final LongColumnBuffer atRiskColumn = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer censoredColumn = new LongColumnBuffer(Type.INT64);
    private final List<DoubleColumnBuffer> estimates =
            ESTIMATES.stream().map(name -> new DoubleColumnBuffer(Type.FLOAT64)).toList();

    /** They outlast a reset. */
    private long @Nullable [] sizes;

    private int curve = -1;
    private long atRisk;
    private double survival;
    private double greenwood;

    public KaplanMeierOperator(Dstream counts, Schema schema, Run run) {
        super(counts, schema);
        this.counts = counts;
        this.run = run;
        this.eventColumn = counts.numVar() - 2;
    }

    public static Schema schema(List<Field> keys, Type time) {
        List<Field> fields = new ArrayList<>(keys);
        fields.add(new Field("time", time));
        Stream.of("at_risk", "events", "censored").forEach(name -> fields.add(new Field(name, Type.INT64)));
        ESTIMATES.forEach(name -> fields.add(new Field(name, Type.FLOAT64)));
        return Schema.of(fields);
    }

    @Override
    protected @Nullable Chunk produce() {
        long[] known = sizes == null ? measure() : sizes;
        sizes = known;
        Chunk chunk = nextInput();
        return chunk == null ? null : extend(chunk, known);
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

    private Chunk extend(Chunk chunk, long[] starts) {
        LongColumn events = chunk.column(eventColumn).asLongs();
        LongColumn leaving = chunk.column(eventColumn + 1).asLongs();
        long[] atRisks = atRiskColumn.resize(chunk.size());
        long[] censored = censoredColumn.resize(chunk.size());
        estimates.forEach(DoubleColumnBuffer::clear);
        for (int row = 0; row < chunk.size(); row++) {
            // A curve ends exactly when nobody is left.
            if (atRisk == 0) {
                atRisk = starts[++curve];
                survival = 1;
                greenwood = 0;
            }
            atRisks[row] = atRisk;
            censored[row] = leaving.raw(row) - events.raw(row);
            appendEstimates(events.raw(row));
            atRisk -= leaving.raw(row);
        }
        List<Column> columns = new ArrayList<>(
                IntStream.range(0, eventColumn).mapToObj(chunk::column).toList());
        columns.addAll(List.of(atRiskColumn.column(), events, censoredColumn.column()));
        estimates.forEach(estimate -> columns.add(estimate.column()));
        return Chunk.of(schema(), columns.toArray(Column[]::new));
    }

    private void appendEstimates(long events) {
        double survivors = (double) (atRisk - events);
        survival *= survivors / (double) atRisk;
        estimates.get(0).append(survival);
        if (survivors == 0) {
            for (int index = 1; index < estimates.size(); index++) {
                estimates.get(index).appendNull();
            }
            return;
        }
        greenwood += (double) events / ((double) atRisk * survivors);
        double spread = Math.exp(NORMAL_BOUND * Math.sqrt(greenwood));
        estimates.get(1).append(survival * Math.sqrt(greenwood));
        estimates.get(2).append(survival / spread);
        estimates.get(3).append(Math.min(survival * spread, 1));
    }

    @Override
    protected void forget() {
        curve = -1;
        atRisk = 0;
    }
}
