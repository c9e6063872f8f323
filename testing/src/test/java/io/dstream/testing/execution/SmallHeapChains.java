package io.dstream.testing.execution;

import io.dstream.Settings;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.transforms.Pipeline;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** The process that {@link SmallHeapChainsTest} starts. It prints a line for each chain, with a checksum of its result. */
final class SmallHeapChains {
    private SmallHeapChains() {}

    /** Takes the folder of the tables, the first seed, the seed after the last, the cells of work, and the threads. */
    public static void main(String[] arguments) {
        for (int seed = Integer.parseInt(arguments[1]); seed < Integer.parseInt(arguments[2]); seed++) {
            RandomChain chain = new RandomChain(seed, Long.parseLong(arguments[3]), Path.of(arguments[0], "" + seed));
            System.out.println(outcome(chain, Settings.defaults().withThreads(Integer.parseInt(arguments[4]))));
        }
    }

    static String outcome(RandomChain chain, Settings settings) {
        CRC32 checksum = new CRC32();
        Pipeline pipeline = chain.pipeline().with(settings.withNotices(notice -> {}));
        try {
            long rows = pipeline.into(
                    CsvSink.to(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum), "the checksum"));
            return chain + " gives " + rows + " rows with the checksum " + checksum.getValue();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            return chain + " fails with " + failure + " at "
                    + Stream.of(failure.getStackTrace()).limit(8).toList();
        }
    }
}
