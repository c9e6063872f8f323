package io.dstream.transforms;

import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A source followed by steps. It is immutable and lazy: each method returns a new pipeline, and nothing is read until
 * {@link #open}, {@link #into} or {@link #memCopy}, which check all names and types before the first row.
 */
public final class Pipeline implements Source {
    private final Source source;
    private final List<Step> steps;
    private final Settings settings;

    private Pipeline(Source source, List<Step> steps, Settings settings) {
        this.source = source;
        this.steps = List.copyOf(steps);
        this.settings = settings;
    }

    /** Starts a pipeline with no steps. */
    public static Pipeline from(Source source) {
        return source instanceof Pipeline pipeline ? pipeline : new Pipeline(source, List.of(), source.settings());
    }

    /** Runs with other threads, memory or listener for notices. */
    public Pipeline with(Settings otherSettings) {
        return new Pipeline(source, steps, otherSettings);
    }

    /** Adds any step, such as one of your own. */
    public Pipeline then(Step step) {
        return then(new Steps(List.of(step)));
    }

    /** Adds the steps of another pipeline. */
    public Pipeline then(Steps more) {
        List<Step> all = new ArrayList<>(steps);
        all.addAll(more.list());
        return new Pipeline(source, all, settings);
    }

    /** Keeps the given columns, in the given order. */
    public Pipeline select(String... columns) {
        return then(new Select(List.of(columns)));
    }

    /** Keeps all but the given columns. */
    public Pipeline drop(String... columns) {
        return then(new Drop(List.of(columns)));
    }

    /** Gives a column a new name. */
    public Pipeline rename(String oldName, String newName) {
        return rename(Map.of(oldName, newName));
    }

    /** Gives columns new names, all at once, so that two can swap. */
    public Pipeline rename(Map<String, String> newNames) {
        return then(new Rename(newNames));
    }

    /** Keeps the rows that a lambda leaves selected. It runs on the caller's thread, and sees what {@link #open} would. */
    public Pipeline filter(ChunkFilter filter) {
        return then(new LambdaFilter(filter));
    }

    /** Drops the rows in which any of the given columns, or any column if none is given, is null or NaN. */
    public Pipeline dropNA(String... columns) {
        return then(new DropNA(List.of(columns)));
    }

    /** Keeps the first rows of the whole stream, and reads no further. */
    public Pipeline head(long rows) {
        return head(rows, 0);
    }

    /** Keeps the first rows after skipping some. */
    public Pipeline head(long rows, long skip) {
        return then(new Head(rows, skip));
    }

    /** Starts a segment wherever a key differs from the row before. A, A, B, A is three segments. */
    public Pipeline segment(String... keys) {
        return then(new Segment(List.of(keys)));
    }

    /** Ends the segments. */
    public Pipeline unsegment() {
        return then(new Unsegment());
    }

    /** Adds {@code x_dk}, the k-th difference of {@code x} within each segment, and drops each one's first k rows. */
    public Pipeline diffChunk(String column, int order) {
        return diffChunk(Map.of(column, order));
    }

    /** Adds differences of an order per column, and drops as many rows of each segment as the highest order. */
    public Pipeline diffChunk(Map<String, Integer> orders) {
        return then(new DiffChunk(orders));
    }

    /** Returns the steps without the source. */
    public Steps steps() {
        return new Steps(steps);
    }

    /** Returns the plan as text: the columns read, the steps, where they run and what comes out. */
    public String explain() {
        return Driver.run(settings, run -> new Plan(source, steps, run).explain());
    }

    @Override
    public Schema schema() {
        try (Dstream rows = Driver.scan(this)) {
            return rows.schema();
        }
    }

    @Override
    public Schema draftSchema(Run run) {
        return plan(run).schema();
    }

    @Override
    public Dstream scan(Request request) {
        return plan(request.run()).scan(request);
    }

    private Plan plan(Run run) {
        return run.stateOf(this, Plan.class, () -> new Plan(source, steps, run));
    }

    @Override
    public int chunkSize() {
        return source.chunkSize();
    }

    @Override
    public Settings settings() {
        return settings;
    }
}
