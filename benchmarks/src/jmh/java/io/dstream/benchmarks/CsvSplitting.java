package io.dstream.benchmarks;

import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Finds the fields of all eight columns, and parses only the one that has a single digit. */
public class CsvSplitting extends Kernels {
    @Param({"plain", "quoted"})
    String shape;

    private Csv csv;

    @Setup
    public void prepare() throws IOException {
        csv = Csv.parse(text(Shape.named(shape))).type("gear", Type.INT64);
    }

    @Benchmark
    public long split() {
        return drain(from(csv).select("gear"));
    }
}
