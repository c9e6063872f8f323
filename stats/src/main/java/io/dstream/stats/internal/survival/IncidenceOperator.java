package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.stats.internal.design.DistinctKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns counts into the Aalen-Johansen estimates of cumulative incidence. Its input has the keys, the time and the cause.
 * It gives the rows that have events, in the same order.
 */
public final class IncidenceOperator extends CurveOperator {
    private final int timeColumn;
    private final LongColumnBuffer atRiskColumn = new LongColumnBuffer(Type.INT64);
    private final Selection withEvents = new Selection();
    private final ChunkBuffer kept;
    private final DistinctKeys causes;
    private final Map<Integer, Incidence> incidences = new HashMap<>();
    private final KeyChanges times;

    /** Those who have not left, and those who had not before this time. */
    private long remaining;

    private long atRisk;
    private long tied;

    /** The chance of no event before this time, and Greenwood's sum for it. */
    private double survival;

    private double greenwood;

    /** The estimate for one cause. Its variance follows by the delta method, one event time after another. */
    private final class Incidence {
        double estimate;
        double variance;

        /** The covariance with the logarithm of survival, which events of other causes do not change. */
        double covariance;

        void add(long events) {
            double step = survival * (double) events / (double) atRisk;
            estimate += step;
            variance += step * (step * greenwood + 2 * covariance + (survival - step) / (double) atRisk);
            covariance += step * (greenwood - 1 / (double) atRisk);
        }
    }

    public IncidenceOperator(Dstream counts, Schema schema, Run run) {
        super(counts, schema, run);
        this.timeColumn = eventColumn - 2;
        this.kept = new ChunkBuffer(counts.schema());
        this.causes = new DistinctKeys("causes", counts.schema(), new int[] {timeColumn + 1}, run);
        this.times = KeyChanges.ofFirst(timeColumn + 1);
    }

    /** Takes the keys with the cause last. */
    public static Schema schema(List<Field> keys, Type time) {
        List<Field> fields = new ArrayList<>(keys);
        fields.add(new Field("time", time));
        Stream.of("at_risk", "events").forEach(name -> fields.add(new Field(name, Type.INT64)));
        fields.addAll(estimateFields("incidence"));
        return Schema.of(fields);
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        LongColumn events = chunk.column(eventColumn).asLongs();
        LongColumn leaving = chunk.column(eventColumn + 1).asLongs();
        int[] cause = causes.number(chunk);
        boolean[] isNewTime = times.next(chunk);
        atRiskColumn.clear();
        for (int row = 0; row < chunk.size(); row++) {
            if (isNewTime[row]) {
                startTime();
            }
            if (events.raw(row) > 0) {
                Incidence incidence = incidences.computeIfAbsent(cause[row], first -> new Incidence());
                incidence.add(events.raw(row));
                atRiskColumn.append(atRisk);
                // Rounding may pass the limits once everyone has had the event.
                appendEstimate(
                        Math.min(incidence.estimate, 1),
                        Math.sqrt(Math.max(incidence.variance, 0)) / incidence.estimate);
            }
            tied += events.raw(row);
            remaining -= leaving.raw(row);
        }
        withEvents.selectAll(chunk.size());
        withEvents.keepIf(row -> events.raw(row) > 0);
        Chunk rows = kept.filter(chunk, withEvents);
        List<Column> columns = new ArrayList<>(
                IntStream.range(0, timeColumn).mapToObj(rows::column).toList());
        columns.addAll(List.of(
                rows.column(timeColumn + 1), rows.column(timeColumn), atRiskColumn.column(), rows.column(eventColumn)));
        return withEstimates(columns);
    }

    private void startTime() {
        if (remaining == 0) {
            remaining = startCurve();
            survival = 1;
            greenwood = 0;
            incidences.clear();
        } else {
            double survivors = (double) (atRisk - tied);
            survival *= survivors / (double) atRisk;
            greenwood += (double) tied / ((double) atRisk * survivors);
        }
        atRisk = remaining;
        tied = 0;
    }

    @Override
    protected void release() {
        causes.finish();
        super.release();
    }

    @Override
    protected void forget() {
        super.forget();
        times.forget();
        remaining = 0;
    }
}
