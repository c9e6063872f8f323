package io.dstream.sinks.chart.internal.plot;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.List;

/** Boils a scan down to what one kind of chart shows. */
public interface Plot {
    static Plot of(Schema schema, ChartSpec spec, Run run) {
        SeriesKeys keys = new SeriesKeys(schema, spec, run);
        return switch (spec.kind) {
            case LINE, STEP -> new LinePlot(schema, spec, keys);
            case SCATTER -> new ScatterPlot(schema, spec, keys);
            case BAR -> new BarPlot(schema, spec, keys, run);
            case BOX -> new BoxPlot(schema, spec, keys, run);
            case HISTOGRAM -> new HistogramPlot(schema, spec, keys);
        };
    }

    /** Returns the columns that it reads besides those that the user named. */
    default List<String> otherColumns() {
        return List.of();
    }

    /** Reads the scan to its end. Where its chunks are cut changes nothing. */
    Figure read(Dstream rows, Run run);

    static DataException nothingToDraw() {
        return new DataException("There is nothing to plot: no row has finite values in the columns of the chart.");
    }
}
