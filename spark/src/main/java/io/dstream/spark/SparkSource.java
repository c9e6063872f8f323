package io.dstream.spark;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.spark.internal.convert.InternalRowScan;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.transforms.Pipeline;
import java.util.Iterator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.JavaConverters;

/** A Dataset as a source on the driver, for {@code EqualReport}, the models and the sinks. */
public final class SparkSource implements Source {
    private final Dataset<Row> dataset;
    private final Schema schema;

    SparkSource(Dataset<?> dataset) {
        this.dataset = dataset.toDF();
        this.schema = SparkTypes.fromSpark(dataset.schema());
    }

    /**
     * Returns the rows of a Dataset, which come to the driver a partition at a time. The first whole pass is kept in a
     * temporary file for later ones, because Spark need not give the rows in the same order twice.
     */
    public static Pipeline of(Dataset<?> dataset) {
        return Pipeline.from(new SparkSource(dataset)).cache();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Dstream scan(Request request) {
        return new InternalRowScan(schema, Request.allColumns(schema), this::rows);
    }

    @SuppressWarnings("deprecation") // Its successor is not in Scala 2.12.
    private Iterator<InternalRow> rows() {
        return JavaConverters.asJavaIterator(
                dataset.queryExecution().executedPlan().executeToIterator());
    }

    @Override
    public String inputName() {
        return "a Spark Dataset";
    }

    @Override
    public String toString() {
        return "read " + inputName();
    }
}
