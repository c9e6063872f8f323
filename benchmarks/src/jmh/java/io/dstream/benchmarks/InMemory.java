package io.dstream.benchmarks;

import io.dstream.DataFrame;
import io.dstream.sinks.csv.CsvSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Works on a table that is in memory already. */
public class InMemory extends Kernels {
    private DataFrame trips;

    @Setup
    public void prepare() throws IOException {
        trips = table(Shape.PLAIN);
    }

    @Benchmark
    public long filterAndGather() {
        return drain(from(trips).filter("gear > 0"));
    }

    @Benchmark
    public long diffChunk() {
        return drain(
                from(trips).segment("trip").diffChunk("speed", 2).unsegment().select("speed_d2"));
    }

    @Benchmark
    public long groupByTexts() {
        return drain(from(trips).aggregate(List.of("driver", "road"), "n = count()"));
    }

    @Benchmark
    public long groupByManyNumbers() {
        return drain(from(trips).aggregate(List.of("lat", "gear"), "n = count()"));
    }

    @Benchmark
    public long sort() {
        return drain(from(trips).select("speed", "trip").sort("speed:desc", "trip"));
    }

    @Benchmark
    public long writeCsv() {
        return from(trips).into(CsvSink.to(OutputStream.nullOutputStream(), "nowhere"));
    }
}
