package io.dstream.benchmarks;

import io.dstream.DataFrame;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** The reread job inside one JVM, from CSV and then from {@code cache()}. Argument: FILE. */
public final class SecondPassJob {
    private static final int PASSES = 5;

    private SecondPassJob() {}

    /** Prints the seconds of each pass and the ratios of the first and of the median ones. */
    public static void main(String[] arguments) {
        Pipeline csv = Pipeline.from(Csv.read(Path.of(arguments[0]))).select("speed", "lat", "gear", "time");
        Pipeline cached = csv.cache();
        DataFrame[] answers = new DataFrame[2 * PASSES + 1];
        double[] seconds = new double[answers.length];
        for (int pass = 0; pass < answers.length; pass++) {
            long start = System.nanoTime();
            answers[pass] = (pass < PASSES ? csv : cached)
                    .aggregate("speeds = sum(speed)", "lats = sum(lat)", "gears = sum(gear)", "latest = max(time)")
                    .memCopy();
            seconds[pass] = (System.nanoTime() - start) / 1e9;
            EqualReport report = EqualReport.of(
                    answers[pass], answers[0], EqualOptions.defaults().withRelativeTolerance(1e-12));
            if (!report.equal()) {
                throw new IllegalStateException("The passes disagree.\n" + report);
            }
        }
        double[] fromCsv = Arrays.copyOfRange(seconds, 0, PASSES);
        double[] fromCache = Arrays.copyOfRange(seconds, PASSES + 1, seconds.length);
        System.out.printf(
                Locale.ROOT,
                "- In one JVM: the first pass from CSV takes %.2f s and the first from cache() %.2f s, %.1f times faster;"
                        + " the medians of %d are %.2f s and %.2f s, %.1f times. Filling the cache takes %.2f s%n",
                fromCsv[0],
                fromCache[0],
                fromCsv[0] / fromCache[0],
                PASSES,
                median(fromCsv),
                median(fromCache),
                median(fromCsv) / median(fromCache),
                seconds[PASSES]);
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
