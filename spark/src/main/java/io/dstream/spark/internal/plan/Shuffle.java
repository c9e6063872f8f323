package io.dstream.spark.internal.plan;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.spark.internal.convert.SparkTypes;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;

/** Has Spark bring the rows of each key together, in the order that a stable sort gives on one machine. */
public final class Shuffle {
    private static final String ARRIVAL = "arrival";
    private static final Pattern DIRECTION =
            Pattern.compile("(.*):(asc|desc)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final Schema schema;
    private final Dataset<Row> sorted;

    public Shuffle(Dataset<?> input, Schema schema, List<String> keys, List<String> order) {
        this.schema = schema;
        List<Column> sortKeys = new ArrayList<>();
        keys.forEach(key -> sortKeys.add(comparable(schema.position(key))));
        Column[] partitionKeys = sortKeys.toArray(Column[]::new);
        order.forEach(text -> sortKeys.add(sortKey(text)));
        sortKeys.add(col(ARRIVAL));
        this.sorted = input.toDF(IntStream.range(0, schema.size())
                        .mapToObj(Shuffle::nameAt)
                        .toArray(String[]::new))
                .withColumn(ARRIVAL, monotonically_increasing_id())
                .repartition(partitionKeys)
                .sortWithinPartitions(sortKeys.toArray(Column[]::new));
    }

    /** Spark reads dots and backticks in a name, and ignores its case, so the columns go by position. */
    private static String nameAt(int position) {
        return "c" + position;
    }

    /** The cast drops any collation, under which texts that differ would be equal. */
    private Column comparable(int position) {
        return col(nameAt(position))
                .cast(SparkTypes.toSpark(schema.field(position)).dataType());
    }

    private Column sortKey(String text) {
        Matcher suffix = DIRECTION.matcher(text);
        boolean hasDirection = schema.find(text) < 0 && suffix.matches();
        int position = schema.position(hasDirection ? suffix.group(1) : text);
        Field field = schema.field(position);
        if (field.type().isNested()) {
            throw new TypeException(Diagnostic.of("Cannot order by " + Messages.quote(field.name()) + ", which is "
                            + field.type().withArticle()
                            + ": Spark puts the nulls inside it first. Order by columns made of its parts.")
                    .inColumn(field.name()));
        }
        return hasDirection && suffix.group(2).equalsIgnoreCase("desc")
                ? comparable(position).desc_nulls_last()
                : comparable(position).asc_nulls_last();
    }

    /** Returns the sorted partitions, with a field for each chosen column. Spark reads and moves only what that takes. */
    RDD<InternalRow> rows(BitSet columns) {
        return sorted.select(columns.stream()
                        .mapToObj(position -> col(nameAt(position)))
                        .toArray(Column[]::new))
                .queryExecution()
                .toRdd();
    }
}
