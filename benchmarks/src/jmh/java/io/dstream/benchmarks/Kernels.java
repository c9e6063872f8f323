package io.dstream.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What the benchmarks of the kernels share. Each reaches its kernel through the smallest pipeline that is spent in it,
 * on one thread, so that the kernel can be rewritten under it.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public abstract class Kernels {
    /** A million, so that milliseconds for each operation are nanoseconds for each row. */
    @Param("1000000")
    int rows;

    String text(Shape shape) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new TripsGenerator(shape, 0).write(rows, bytes);
        return bytes.toString(UTF_8);
    }

    DataFrame table(Shape shape) throws IOException {
        return Csv.parse(text(shape)).memCopy();
    }

    static Pipeline from(Source source) {
        return Pipeline.from(source).with(Settings.defaults().withThreads(1));
    }

    /** Reads every column to its end, and gives the number of rows. */
    static long drain(Source source) {
        long count = 0;
        try (Dstream chunks = source.open()) {
            while (chunks.next()) {
                count += chunks.chunk().size();
            }
        }
        if (count == 0) {
            throw new IllegalStateException("Nothing was measured, since no rows came from " + source);
        }
        return count;
    }
}
