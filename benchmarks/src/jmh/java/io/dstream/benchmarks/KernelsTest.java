package io.dstream.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

class KernelsTest {
    @Test
    void everyBenchmarkRuns() throws RunnerException {
        // Nothing is measured, so another JMH on the machine does no harm.
        System.setProperty("jmh.ignoreLock", "true");
        Options once = new OptionsBuilder()
                .param("rows", "1000")
                .mode(Mode.SingleShotTime)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();

        assertThat(new Runner(once).run())
                .extracting(result -> result.getPrimaryResult().getLabel())
                .contains("split", "parse", "print", "diffChunk", "encode");
    }
}
