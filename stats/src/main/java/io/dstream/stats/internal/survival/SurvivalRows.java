package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys, time and event of the rows that have the last two. Only {@code event} has a name that is not its position. */
public final class SurvivalRows extends Transform {
    private final Schema input;
    private final int[] keys;
    private final SurvivalOutcome outcome;
    private final Run run;
    private final Consumer<CompleteCases> atEnd;
    private final Evaluator times;
    private final LongColumnBuffer events = new LongColumnBuffer(Type.INT64);
    private final Selection kept = new Selection();
    private final ChunkBuffer buffer;
    private CompleteCases complete;

    public SurvivalRows(Dstream rows, int[] keys, SurvivalOutcome outcome, Run run, Consumer<CompleteCases> atEnd) {
        super(rows, schema(rows.schema(), keys, outcome));
        this.input = rows.schema();
        this.keys = keys;
        this.outcome = outcome;
        this.run = run;
        this.atEnd = atEnd;
        this.times = outcome.times(input);
        this.buffer = new ChunkBuffer(schema());
        this.complete = outcome.rows(input);
    }

    /** Returns the names of the first columns. */
    private static String[] names(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    /**
     * Returns the rows counted for each time and all keys, sorted: the first keys, the time, the other keys, and then the numbers
     * of events and of all who leave.
     *
     * @param leading how many of the keys come before the time
     * @param isLatestFirst whether time falls. If it rises, each group of the leading keys is a segment.
     */
    public Dstream countAtEachTime(int leading, boolean isLatestFirst) {
        List<String> columns = new ArrayList<>(List.of(names(keys.length)));
        columns.add(leading, Integer.toString(keys.length));
        String[] order = columns.toArray(String[]::new);
        order[leading] += isLatestFirst ? ":desc" : "";
        return OpenScanSource.through(
                this,
                rows -> {
                    Pipeline counts = rows.aggregate(columns, "events = sum(event)", "leaving = count()")
                            .sort(order);
                    return isLatestFirst || leading == 0 ? counts : counts.segment(names(leading));
                },
                run);
    }

    static Schema schema(Schema input, int[] keys, SurvivalOutcome outcome) {
        String[] names = names(keys.length + 1);
        List<Field> fields = new ArrayList<>();
        for (int key : keys) {
            fields.add(input.field(key).renamed(names[fields.size()]));
        }
        fields.add(outcome.times(input).field().renamed(names[keys.length]));
        fields.add(new Field("event", Type.INT64));
        return Schema.of(fields);
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = super.produce();
        if (chunk == null) {
            complete.reportLeftOut(run);
            atEnd.accept(complete);
        }
        return chunk;
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        double[] happened = complete.select(chunk, kept)[SurvivalOutcome.EVENT];
        long[] flags = events.resize(chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            flags[row] = (long) happened[row];
        }
        Column[] columns = new Column[keys.length + 2];
        for (int index = 0; index < keys.length; index++) {
            columns[index] = chunk.column(keys[index]);
        }
        columns[keys.length] = times.evaluate(chunk);
        columns[keys.length + 1] = events.column();
        return buffer.filter(Chunk.of(schema(), columns), kept);
    }

    @Override
    protected void forget() {
        complete = outcome.rows(input);
    }
}
