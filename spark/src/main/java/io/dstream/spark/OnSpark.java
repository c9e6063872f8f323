package io.dstream.spark;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.spark.internal.plan.KeyedPlan;
import io.dstream.spark.internal.plan.Shuffle;
import io.dstream.spark.internal.plan.StepsRelation;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Runs steps over a Dataset, as in {@code OnSpark.by("trip").orderBy("time").run(trips, steps)}. Immutable.
 *
 * <p>The rows that come out are those that one machine gives after a stable sort by the keys and the order. Steps with
 * no {@code segment} of their own get one by the keys in front. Those of one key stay together and in order.
 */
public final class OnSpark {
    private final List<String> keys;
    private final List<String> order;

    private OnSpark(List<String> keys, List<String> order) {
        this.keys = keys;
        this.order = order;
    }

    /** Partitions by one or more columns. Null equals null, NaN equals NaN, and text is compared without its collation. */
    public static OnSpark by(String... keys) {
        return new OnSpark(ColumnNames.atLeastOne("OnSpark.by", List.of(keys)), List.of());
    }

    /**
     * Orders the rows of each key by columns such as {@code time} or {@code speed:desc}, with nulls last. Ties keep the
     * order that they have in the Dataset.
     */
    public OnSpark orderBy(String... columns) {
        return new OnSpark(keys, List.of(columns));
    }

    /**
     * Returns the result of the steps, whose schema is known at once. No job starts.
     *
     * @throws PlanException if a step would give another answer than on one machine, or a name or a type is wrong
     */
    public Dataset<Row> run(Dataset<?> input, Steps steps) {
        Schema schema = SparkTypes.fromSpark(input.schema());
        Shuffle shuffle = new Shuffle(input, schema, keys, order);
        KeyedPlan plan = new KeyedPlan(schema, ColumnNames.exact(schema, keys), steps);
        return input.sparkSession()
                .baseRelationToDataFrame(new StepsRelation(input.sparkSession().sqlContext(), shuffle, plan));
    }

    /** Does the same for the steps that a function adds to a pipeline, as in {@code rows -> rows.diffChunk("speed", 1)}. */
    @SuppressWarnings("ReferenceEquality") // An equal step could be the function's own.
    public Dataset<Row> run(Dataset<?> input, UnaryOperator<Pipeline> steps) {
        // A pipeline over another source would have lost this step, and perhaps others with it.
        Pipeline start = Pipeline.from(new SparkSource(input)).unsegment();
        List<Step> all = steps.apply(start).steps().list();
        if (all.isEmpty() || all.get(0) != start.steps().list().get(0)) {
            throw new PlanException("The function must add steps to the pipeline that it is given. "
                    + "In place of cache, use Spark's persist.");
        }
        return run(input, new Steps(all.subList(1, all.size())));
    }
}
