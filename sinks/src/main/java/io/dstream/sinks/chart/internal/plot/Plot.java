package io.dstream.sinks.chart.internal.plot;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Run;

/** Boils a scan down to what one kind of chart shows. */
public interface Plot {
    /** Reads the scan to its end. Where its chunks are cut changes nothing. */
    Figure read(Dstream rows, Run run);

    static DataException nothingToDraw() {
        return new DataException("There is nothing to plot: no row has finite values in the columns of the chart.");
    }
}
