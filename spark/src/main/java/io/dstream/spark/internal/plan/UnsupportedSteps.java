package io.dstream.spark.internal.plan;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.Describe;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.ByStep;
import io.dstream.transforms.internal.operator.aggregate.DistinctStep;
import io.dstream.transforms.internal.operator.aggregate.SubtotalsStep;
import io.dstream.transforms.internal.operator.fill.FillFromRowsStep;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.internal.operator.reshape.PivotStep;
import io.dstream.transforms.internal.operator.reshape.PivotSurveyStep;
import io.dstream.transforms.internal.operator.reshape.ResampleStep;
import io.dstream.transforms.internal.operator.row.HeadStep;
import io.dstream.transforms.internal.operator.row.TailStep;
import io.dstream.transforms.internal.operator.sample.RandomSplitStep;
import io.dstream.transforms.internal.operator.sample.SampleStep;
import io.dstream.transforms.internal.operator.segment.LookbackStep;
import io.dstream.transforms.internal.operator.segment.SegmentStep;
import io.dstream.transforms.internal.operator.segment.SizeChunkStep;
import io.dstream.transforms.internal.operator.segment.UnsegmentStep;
import io.dstream.transforms.internal.operator.sort.OrderByStep;
import io.dstream.transforms.internal.operator.summary.CenterStep;
import io.dstream.transforms.internal.operator.summary.CountStep;
import io.dstream.transforms.internal.operator.summary.DropSparseStep;
import io.dstream.transforms.internal.operator.summary.SchemaStep;
import io.dstream.transforms.internal.operator.union.GlueStep;
import io.dstream.transforms.internal.operator.union.StackStep;
import io.dstream.transforms.internal.operator.window.HeadPerKeyStep;
import io.dstream.transforms.internal.operator.window.WindowStep;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says why a step cannot run on Spark, and what to use in its place. */
final class UnsupportedSteps {
    private static final Map<String, Set<Class<?>>> ALTERNATIVES = Map.ofEntries(
            Map.entry("Spark's limit", Set.of(HeadStep.class)),
            Map.entry("Spark's tail", Set.of(TailStep.class)),
            Map.entry("Spark's orderBy, or OnSpark.orderBy for the order within a key", Set.of(OrderByStep.class)),
            Map.entry("Spark's agg for avg and stddev, and then mutate", Set.of(CenterStep.class)),
            Map.entry(
                    "other keys, or Spark's row_number over a Window",
                    Set.of(DistinctStep.class, SegmentStep.class, SizeChunkStep.class)),
            Map.entry("Spark's randomSplit", Set.of(RandomSplitStep.class)),
            Map.entry("Spark's sample", Set.of(SampleStep.class)),
            Map.entry(
                    "Spark's groupBy and agg on the result",
                    Set.of(
                            UnsegmentStep.class,
                            AggregateStep.class,
                            SubtotalsStep.class,
                            ByStep.class,
                            ResampleStep.class)),
            Map.entry(
                    "Spark's Window functions on the result",
                    Set.of(WindowStep.class, HeadPerKeyStep.class, LookbackStep.class, FillFromRowsStep.class)),
            Map.entry("Spark's count", Set.of(CountStep.class)),
            Map.entry("Spark's summary", Set.of(Describe.class)),
            Map.entry("Spark's printSchema", Set.of(SchemaStep.class)),
            Map.entry("Spark's unionByName", Set.of(StackStep.class)),
            Map.entry(
                    "Spark's groupBy and pivot, or give the levels and make the keys ids",
                    Set.of(PivotStep.class, PivotSurveyStep.class)),
            Map.entry("Spark's drop and na.drop", Set.of(DropSparseStep.class)),
            Map.entry("Spark's join", Set.of(GlueStep.class, JoinStep.class)));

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

    /** Only the advice goes by a step's class. Whether it may run does not. */
    private static String alternative(Step step) {
        if (step instanceof DistinctStep distinct && distinct.keepsFirst()) {
            return "Spark's dropDuplicates";
        }
        return ALTERNATIVES.entrySet().stream()
                .filter(entry -> entry.getValue().contains(step.getClass()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("SparkSource.of, to run it on the driver");
    }
}
