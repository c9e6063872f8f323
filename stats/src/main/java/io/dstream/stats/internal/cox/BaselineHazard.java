package io.dstream.stats.internal.cox;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.stats.internal.cache.RowLog;
import io.dstream.stats.internal.design.KeyColumn;
import io.dstream.stats.model.FitException;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hazard of a row whose linear predictor is zero, at each time that has events, stratum by stratum. */
public final class BaselineHazard extends Transform {
    private static final int CHUNK_ROWS = 1024;

    // The columns of the log.
    private static final int STRATUM = 0;
    private static final int TIME = 1;
    private static final int HAZARD = 2;

    private final KeyColumn strata;
    private final Consumer<BaselineHazard> fit;
    private final RowLog log;
    private final double[] entry = new double[HAZARD + 1];
    private final List<ColumnBuffer> keys;
    private final DoubleColumnBuffer times = new DoubleColumnBuffer(Type.FLOAT64);
    private final DoubleColumnBuffer cumulative = new DoubleColumnBuffer(Type.FLOAT64);
    private final DoubleColumnBuffer survival = new DoubleColumnBuffer(Type.FLOAT64);
    private boolean isFitted;
    private RowLog.@Nullable Backward cursor;
    private double stratum;
    private double sum;

    private BaselineHazard(Dstream input, CoxColumns columns, Consumer<BaselineHazard> fit, Run run) {
        super(input, schema(columns));
        this.strata = columns.strata;
        this.fit = fit;
        this.log = new RowLog(entry.length, run);
        this.keys =
                strata.fields().stream().map(key -> ColumnBuffer.of(key.type())).toList();
    }

    /** Returns the rows, sorted. The first read runs a fit, which must call {@link #estimate}. */
    public static Dstream open(Dstream input, CoxColumns columns, Consumer<BaselineHazard> fit, Run run) {
        BaselineHazard rows = new BaselineHazard(input, columns, fit, run);
        return rows.keys.isEmpty() ? rows : OpenScanSource.sorted(rows, rows.keys.size(), run);
    }

    public static Schema schema(CoxColumns columns) {
        List<Field> fields = new ArrayList<>(columns.strata.fields());
        Stream.of("time", "cumulative_hazard", "survival").forEach(name -> fields.add(new Field(name, Type.FLOAT64)));
        return Schema.of(fields);
    }

    public void estimate(CoxRows rows, double[] estimates) {
        rows.visitUnshifted(estimates, new EfronHazard(rows) {
            @Override
            public void add(CoxRow row) {
                super.add(row);
                entry[STRATUM] = row.stratum;
                entry[TIME] = row.time;
            }

            @Override
            void atEvents(RiskBand risks) {
                entry[HAZARD] = Math.exp(Math.log(ofSurvivors) - risks.reference);
                if (!(entry[HAZARD] >= Double.MIN_NORMAL && entry[HAZARD] <= Double.MAX_VALUE)) {
                    throw new FitException(
                            FitException.Reason.NO_CONVERGENCE,
                            "The baseline hazard is beyond the range of a float, since it is that of terms that are all zero."
                                    + " Subtract a typical value from those that are far from it, as in I(year - 2000).");
                }
                log.add(entry);
            }
        });
        log.finish();
    }

    @Override
    protected @Nullable Chunk produce() {
        if (!isFitted) {
            fit.accept(this);
            isFitted = true;
        }
        if (cursor == null) {
            cursor = log.backward();
            stratum = Double.NaN;
        }
        List<ColumnBuffer> buffers = new ArrayList<>(keys);
        buffers.addAll(List.of(times, cumulative, survival));
        buffers.forEach(ColumnBuffer::clear);
        while (times.size() < CHUNK_ROWS && cursor.previous(entry)) {
            sum = (entry[STRATUM] == stratum ? sum : 0) + entry[HAZARD];
            stratum = entry[STRATUM];
            strata.appendKey(stratum, keys);
            times.append(entry[TIME]);
            cumulative.append(sum);
            survival.append(Math.exp(-sum));
        }
        return times.size() == 0
                ? null
                : Chunk.of(schema(), buffers.stream().map(ColumnBuffer::column).toArray(Column[]::new));
    }

    @Override
    protected void forget() {
        cursor = null;
    }

    @Override
    protected void release() {
        try (log) {
            super.release();
        }
    }
}
