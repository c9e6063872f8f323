package io.dstream.spark.internal.plan;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.spark.internal.convert.BatchPartitionReader;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.spark.internal.convert.TaskSource;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.PrunedScan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;

/** The result of steps as a table of Spark's, which says what columns it wants when it plans a query. */
public final class StepsRelation extends BaseRelation implements PrunedScan {
    private final SQLContext context;
    private final Shuffle shuffle;
    private final KeyedPlan plan;
    private final StructType schema;

    /** Spark plans a running query again after each stage, which must not shuffle again. */
    private final Map<BitSet, RDD<InternalRow>> shuffled = new ConcurrentHashMap<>();

    public StepsRelation(SQLContext context, Shuffle shuffle, KeyedPlan plan) {
        this.context = context;
        this.shuffle = shuffle;
        this.plan = plan;
        this.schema = SparkTypes.toSpark(plan.output());
    }

    @Override
    public SQLContext sqlContext() {
        return context;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    /** The rows are already in Spark's internal form. */
    @Override
    public boolean needConversion() {
        return false;
    }

    @Override
    @SuppressWarnings("unchecked") // Spark casts the rows back, since they need no conversion.
    public RDD<Row> buildScan(String[] columns) {
        List<String> wanted = List.of(columns);
        BitSet read = plan.needs(wanted);
        Task task = new Task(plan.input().fields(), read, plan.steps(), wanted);
        RDD<?> rows = shuffled.computeIfAbsent(read, shuffle::rows)
                .toJavaRDD()
                .mapPartitions(task::run)
                .rdd();
        return (RDD<Row>) rows;
    }

    @Override
    public String toString() {
        return plan.steps().list().stream().map(Step::describe).collect(Collectors.joining(" then ", "dstream[", "]"));
    }

    /** What travels to the executors. */
    private record Task(List<Field> input, BitSet read, Steps steps, List<String> wanted) implements Serializable {
        Iterator<InternalRow> run(Iterator<InternalRow> rows) {
            Source result = Pipeline.from(TaskSource.ofRows(Schema.of(input), read, rows))
                    .then(steps);
            BatchPartitionReader batches = new BatchPartitionReader(result, wanted, () -> {});
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) context -> batches.close());
            return batches.rows();
        }
    }
}
