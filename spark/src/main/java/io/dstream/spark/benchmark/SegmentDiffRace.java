package io.dstream.spark.benchmark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lag;

import io.dstream.spark.OnSpark;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;

/** Times segment-diff through dstream's steps and through Spark's window functions, in turns, on one saved file. */
public final class SegmentDiffRace {
    private static final double TOLERANCE = 1e-9;

    private SegmentDiffRace() {}

    private record Result(long rows, double squares, double seconds) {}

    /** Takes the trips file and the number of timed rounds. One round before them warms the JVM and the page cache. */
    public static void main(String[] arguments) {
        int rounds = Integer.parseInt(arguments[1]);
        double[] ours = new double[rounds];
        double[] theirs = new double[rounds];
        SparkSession spark = SparkSession.builder().appName("segment-diff").getOrCreate();
        Dataset<Row> trips = spark.read().format("dstream").load(arguments[0]);
        for (int round = -1; round < rounds; round++) {
            Result steps = time(() -> withSteps(trips));
            Result windows = time(() -> withWindowFunctions(trips));
            requireAgreement(steps, windows);
            if (round < 0) {
                System.out.println("Both give " + steps.rows() + " rows and the sum of squares " + steps.squares());
            } else {
                ours[round] = steps.seconds();
                theirs[round] = windows.seconds();
            }
        }
        System.out.printf(
                Locale.ROOT,
                "dstream's steps  %.2f s%nSpark's windows  %.2f s%nratio            %.2f (medians of %d, Spark %s on %s)%n",
                median(ours),
                median(theirs),
                median(ours) / median(theirs),
                rounds,
                spark.version(),
                spark.sparkContext().master());
        spark.stop();
    }

    private static Dataset<Row> withSteps(Dataset<Row> trips) {
        // The steps run after the shuffle, so both sides leave the filter to Spark, which runs it before.
        return OnSpark.by("trip").orderBy("time").run(moving(trips), rows -> rows.diffChunk("speed", 2));
    }

    private static Dataset<Row> withWindowFunctions(Dataset<Row> trips) {
        WindowSpec trip = Window.partitionBy("trip").orderBy("time");
        Column before = lag("speed", 1).over(trip);
        Column earlier = lag("speed", 2).over(trip);
        return moving(trips).withColumn("speed_d2", col("speed").minus(before).minus(before.minus(earlier)));
    }

    private static Dataset<Row> moving(Dataset<Row> trips) {
        return trips.where("speed is not null and not isnan(speed) and gear > 0");
    }

    private static Result time(Supplier<Dataset<Row>> job) {
        long start = System.nanoTime();
        Row totals = job.get()
                .selectExpr("count(speed_d2)", "coalesce(sum(speed_d2 * speed_d2), 0)")
                .first();
        return new Result(totals.getLong(0), totals.getDouble(1), (System.nanoTime() - start) / 1e9);
    }

    private static void requireAgreement(Result ours, Result theirs) {
        boolean sumsAgree = Math.abs(ours.squares() - theirs.squares()) <= TOLERANCE * theirs.squares();
        if (ours.rows() != theirs.rows() || !sumsAgree) {
            throw new IllegalStateException("The answers differ: " + ours + " by the steps, " + theirs + " by Spark.");
        }
    }

    private static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
