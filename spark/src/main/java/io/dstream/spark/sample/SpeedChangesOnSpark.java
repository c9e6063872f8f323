package io.dstream.spark.sample;

import io.dstream.spark.OnSpark;
import io.dstream.transforms.Pipeline;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The hardest braking and acceleration of each trip, from saved files of any number and size. */
public final class SpeedChangesOnSpark {
    private SpeedChangesOnSpark() {}

    /** Takes the {@code .dstream} file or folder to read, and the folder to write. */
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().appName("speed changes").getOrCreate();
        Dataset<Row> readings = spark.read().format("dstream").load(arguments[0]);

        Dataset<Row> perTrip = OnSpark.by("trip").orderBy("time").run(readings, SpeedChangesOnSpark::perTrip);

        perTrip.write().format("dstream").mode("overwrite").save(arguments[1]);
        spark.stop();
    }

    /** The steps know nothing of Spark, and run on one machine as they are. */
    private static Pipeline perTrip(Pipeline readings) {
        return readings.dropNA("speed")
                .filter("gear > 0")
                .segment("trip")
                .diffChunk("speed", 1)
                .aggregate("braking = min(speed_d1)", "acceleration = max(speed_d1)");
    }
}
