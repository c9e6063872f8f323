package io.dstream.spark.internal.plan;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.step.Step;

import java.util.List;

/** Says why a step cannot run on Spark, and what to use in its place. */
final class UnsupportedSteps {
    private UnsupportedSteps() {}

    static PlanException of(Step step, String reason) {
        return new PlanException("Cannot run " + Messages.quote(step.describe()) + " on Spark: " + reason + ". Use "
                + alternative(step) + ".");
    }

    static PlanException outsideSegments(Step step, List<String> keys) {
        return of(
                step,
                "there are no segments at that point, so it would see one partition as the whole table. "
                        + "It must come after a segment by " + Messages.list(keys)
                        + ", and before any step that ends the segments");
    }

    static PlanException acrossKeys(Step step, List<String> keys) {
        return of(
                step,
                "it could bring together rows of several partitions. Its keys must include " + Messages.list(keys)
                        + ", which no step before it may change");
    }

    /** Only the advice goes by a step's name. Whether it may run does not. */
    private static String alternative(Step step) {
        return switch (step.describe().split("[ :,]", 2)[0]) {
            case "head" -> "Spark's limit";
            case "tail" -> "Spark's tail";
            case "sort" -> "Spark's orderBy, or OnSpark.orderBy for the order within a key";
            case "center", "center-and-scale" -> "Spark's agg for avg and stddev, and then mutate";
            case "distinct" -> "Spark's dropDuplicates";
            case "duplicates", "segment", "size-chunk" -> "other keys, or Spark's row_number over a Window";
            case "sample" -> "Spark's sample";
            case "unsegment", "aggregate", "by", "resample" -> "Spark's groupBy and agg on the result";
            case "window", "diff-chunk", "lag-chunk", "fill-na" -> "Spark's Window functions on the result";
            case "count" -> "Spark's count";
            case "describe" -> "Spark's summary";
            case "schema" -> "Spark's printSchema";
            case "stack" -> "Spark's unionByName";
            case "pivot" -> "Spark's groupBy and pivot, or give the levels and make the keys ids";
            case "drop-sparse" -> "Spark's drop and na.drop";
            case "glue", "inner", "left", "right", "full", "semi", "anti" -> "Spark's join";
            default -> "SparkSource.of, to run it on the driver";
        };
    }
}
