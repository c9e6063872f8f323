package io.dstream.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.DataFrame;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Parses and prints a CSV file of one column. */
public class Values extends Kernels {
    public enum Kind {
        LONGS(Shape.PLAIN, "trip"),
        DOUBLES(Shape.PLAIN, "lat"),
        FULL_DOUBLES(Shape.LONG_FLOATS, "lat"),
        TIMESTAMPS(Shape.PLAIN, "time");

        private final Shape shape;
        private final String column;

        Kind(Shape shape, String column) {
            this.shape = shape;
            this.column = column;
        }
    }

    @Param
    Kind kind;

    private DataFrame column;
    private Csv csv;

    @Setup
    public void prepare() throws IOException {
        column = from(table(kind.shape)).select(kind.column).memCopy();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        column.into(CsvSink.to(text, "memory"));
        csv = Csv.parse(text.toString(UTF_8))
                .type(kind.column, column.column(kind.column).type());
    }

    @Benchmark
    public long parse() {
        return drain(from(csv));
    }

    @Benchmark
    public long print() {
        return from(column).into(CsvSink.to(OutputStream.nullOutputStream(), "nowhere"));
    }
}
