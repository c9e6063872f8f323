package io.dstream.spark.internal.convert;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;

/** A scan within a Spark task: on the task's own thread, and in its share of the executor's heap. */
public record TaskSource(Schema schema, Function<Request, Dstream> scanner) implements Source {
    private static final String MEMORY = "spark.dstream.memory";

    /** Spark keeps six tenths of the heap for itself. */
    private static final int PARTS_OF_HEAP = 4;

    /** Returns a source of the rows that a task is given, which hold the chosen columns and can be read once. */
    public static TaskSource ofRows(Schema schema, BitSet columns, Iterator<InternalRow> rows) {
        Iterator<Iterator<InternalRow>> passes = List.of(rows).iterator();
        Supplier<Iterator<InternalRow>> once = () -> {
            if (!passes.hasNext()) {
                throw new PlanException("On Spark, a step cannot read its input twice.");
            }
            return passes.next();
        };
        return new TaskSource(schema, request -> new InternalRowScan(schema, columns, once));
    }

    @Override
    public Dstream scan(Request request) {
        return scanner.apply(request);
    }

    @Override
    public Settings settings() {
        return taskSettings();
    }

    public static Settings taskSettings() {
        SparkConf conf = SparkEnv.get().conf();
        Runtime runtime = Runtime.getRuntime();
        int tasks = conf.getInt("spark.executor.cores", runtime.availableProcessors());
        return Settings.defaults()
                .withThreads(1)
                .withMemory(conf.getSizeAsBytes(MEMORY, runtime.maxMemory() / PARTS_OF_HEAP / tasks))
                .withTempDir(SparkEnv.get()
                        .blockManager()
                        .diskBlockManager()
                        .localDirs()[0]
                        .toPath());
    }
}
