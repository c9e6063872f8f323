package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns counts into Kaplan-Meier curves. Its input has the keys, and a row for each time. */
public final class KaplanMeierOperator extends CurveOperator {
    private final LongColumnBuffer atRiskColumn = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer censoredColumn = new LongColumnBuffer(Type.INT64);
    private long atRisk;
    private double survival;
    private double greenwood;

    public KaplanMeierOperator(Dstream counts, Schema schema, Run run) {
        super(counts, schema, run);
    }

    public static Schema schema(List<Field> keys, Type time) {
        List<Field> fields = new ArrayList<>(keys);
        fields.add(new Field("time", time));
        Stream.of("at_risk", "events", "censored").forEach(name -> fields.add(new Field(name, Type.INT64)));
        fields.addAll(estimateFields("survival"));
        return Schema.of(fields);
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        LongColumn events = chunk.column(eventColumn).asLongs();
        LongColumn leaving = chunk.column(eventColumn + 1).asLongs();
        long[] atRisks = atRiskColumn.resize(chunk.size());
        long[] censored = censoredColumn.resize(chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            // A curve ends exactly when nobody is left.
            if (atRisk == 0) {
                atRisk = startCurve();
                survival = 1;
                greenwood = 0;
            }
            atRisks[row] = atRisk;
            censored[row] = leaving.raw(row) - events.raw(row);
            double survivors = (double) (atRisk - events.raw(row));
            survival *= survivors / (double) atRisk;
            greenwood += (double) events.raw(row) / ((double) atRisk * survivors);
            appendEstimate(survival, Math.sqrt(greenwood));
            atRisk -= leaving.raw(row);
        }
        List<Column> columns = new ArrayList<>(
                IntStream.range(0, eventColumn).mapToObj(chunk::column).toList());
        columns.addAll(List.of(atRiskColumn.column(), events, censoredColumn.column()));
        return withEstimates(columns);
    }

    @Override
    protected void forget() {
        super.forget();
        atRisk = 0;
    }
}
