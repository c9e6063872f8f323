package io.dstream.transforms;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.UserFunction;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.check.Checks;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.ByStep;
import io.dstream.transforms.internal.operator.aggregate.DistinctStep;
import io.dstream.transforms.internal.operator.aggregate.SubtotalsStep;
import io.dstream.transforms.internal.operator.batch.TeeStep;
import io.dstream.transforms.internal.operator.each.EachColumnStep;
import io.dstream.transforms.internal.operator.parallel.MapSegmentsStep;
import io.dstream.transforms.internal.operator.reshape.FlattenStep;
import io.dstream.transforms.internal.operator.reshape.UngroupStep;
import io.dstream.transforms.internal.operator.reshape.UnpivotStep;
import io.dstream.transforms.internal.operator.row.ConvertStep;
import io.dstream.transforms.internal.operator.row.DropNAStep;
import io.dstream.transforms.internal.operator.row.DropStep;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.internal.operator.row.HeadStep;
import io.dstream.transforms.internal.operator.row.LinApplyStep;
import io.dstream.transforms.internal.operator.row.LinApplyTableStep;
import io.dstream.transforms.internal.operator.row.RenameStep;
import io.dstream.transforms.internal.operator.row.SelectStep;
import io.dstream.transforms.internal.operator.row.SnakeCaseStep;
import io.dstream.transforms.internal.operator.row.SplitStep;
import io.dstream.transforms.internal.operator.row.TailStep;
import io.dstream.transforms.internal.operator.sample.RandomSplitStep;
import io.dstream.transforms.internal.operator.segment.LookbackStep;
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
import io.dstream.transforms.internal.plan.CachedSource;
import io.dstream.transforms.internal.plan.PipelineAccess;
import io.dstream.transforms.internal.plan.Plan;
import io.dstream.transforms.internal.plan.StepChain;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.partition.Partitions;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * A source followed by steps. It is immutable and lazy: each method returns a new pipeline, and nothing is read until
 * {@link #open}, {@link #into} or {@link #memCopy}, which check all names and types before the first row.
 *
 * <p>Where a method lists columns, it also takes a glob such as {@code temp_*}, a pattern {@code /^temp/}, a range {@code lat..lon}, a
 * type {@code :number}, and {@code !id} to take some out. The name of a column wins over all of these.
 */
public sealed class Pipeline implements Source permits CachedPipeline {
    static {
        PipelineAccess.register(new PipelineAccess() {
            @Override
            protected List<Step> steps(Pipeline pipeline) {
                return pipeline.steps.toList();
            }
        });
    }

    private final Source source;
    private final StepChain steps;
    private final Settings settings;
    private final UserFunctions functions;

    Pipeline(Source source, StepChain steps, Settings settings, UserFunctions functions) {
        this.source = source;
        this.steps = steps;
        this.settings = settings;
        this.functions = functions;
    }

    /** Starts a pipeline with no steps. */
    public static Pipeline from(Source source) {
        return source instanceof Pipeline pipeline
                ? pipeline
                : new Pipeline(source, StepChain.EMPTY, source.settings(), UserFunctions.NONE);
    }

    /** Runs with other threads, memory or listener for notices. */
    public Pipeline with(Settings otherSettings) {
        return new Pipeline(source, steps, otherSettings, functions);
    }

    /**
     * Lets the steps that follow call functions and aggregates of your own by name: in expressions, in keys and as the aggregate of a
     * pivot. Each hides any earlier or built-in one of its name.
     */
    public Pipeline using(UserFunction... more) {
        return new Pipeline(source, steps, settings, functions.and(List.of(more)));
    }

    /** Adds any step, such as one of your own. */
    public Pipeline then(Step step) {
        return append(functions.resolve(step));
    }

    /** Adds the steps of another pipeline. */
    public Pipeline then(Steps more) {
        Pipeline longer = this;
        for (Step step : more.list()) {
            longer = longer.append(step);
        }
        return longer;
    }

    private Pipeline append(Step step) {
        return new Pipeline(source, steps.then(step, this), settings, functions);
    }

    /** Keeps the given columns, in the given order. Any may be computed, as in {@code speed * 3.6 as kmh}. */
    public Pipeline select(String... columns) {
        return then(new SelectStep(List.of(columns)));
    }

    /** Keeps all but the given columns. */
    public Pipeline drop(String... columns) {
        return then(new DropStep(List.of(columns)));
    }

    /** Gives a column a new name. */
    public Pipeline rename(String oldName, String newName) {
        return rename(Map.of(oldName, newName));
    }

    /** Gives columns new names, all at once, so that two can swap. */
    public Pipeline rename(Map<String, String> newNames) {
        return then(new RenameStep(newNames));
    }

    /** Renames every column in snake case, so that {@code Site Name} and {@code siteName} become {@code site_name}. */
    public Pipeline renameToSnakeCase() {
        return then(new SnakeCaseStep());
    }

    /**
     * Has the last step, which is a {@code mutate}, {@code aggregate}, {@code window} or {@code resample}, repeat its assignments for
     * each of some columns, whose name stands wherever a name has <code>{}</code>. The copies of one assignment do not see each other.
     * Keys are left out unless they are named.
     *
     * <pre>{@code
     * readings.aggregate(List.of("site"), "{}_max = max({})").each(":number");
     * }</pre>
     */
    public Pipeline each(String... columns) {
        if (!(steps.last() instanceof AssigningStep last)) {
            throw new PlanException("each must directly follow mutate, aggregate, window or resample.");
        }
        return new Pipeline(source, steps.withoutLast(), settings, functions)
                .then(new EachColumnStep(last, List.of(columns)));
    }

    /** Computes columns from texts such as {@code kmh = speed * 3.6}, each of which sees those before it. */
    public Pipeline mutate(String... assignments) {
        return then(new MutateStep(Assignments.parse(assignments)));
    }

    /** Computes a column. It replaces in place a column whose name is spelt the same, and is otherwise appended. */
    public Pipeline mutate(String name, Expr value) {
        return then(new MutateStep(List.of(new Assignment(name, value))));
    }

    /**
     * Replaces the values of a column by those of a lambda, on the terms of {@link #generate}. Its type stays, unless it is int64
     * only because a text file had no fractions in it. Then it becomes float64, as it would be if the file had some.
     */
    public Pipeline mutate(String column, ColumnFunction function) {
        return then(new LambdaColumnStep(column, null, true, function));
    }

    /** Replaces a column by one of any type that a lambda computes, on the terms of {@link #generate}. */
    public Pipeline mutate(String column, Type type, ColumnFunction function) {
        return then(new LambdaColumnStep(column, type, true, function));
    }

    /**
     * Appends a new column that a lambda computes. It runs on the caller's thread, and sees what {@link #open} would.
     * Too few or too many values, or one that the type cannot hold, are an error. A null reads as NaN, so NaN is taken for null
     * in a row where a column of numbers that the lambda has asked for is null.
     */
    public Pipeline generate(String name, Type type, ColumnFunction function) {
        return then(new LambdaColumnStep(name, type, false, function));
    }

    /** Appends a copy of a column, or puts it in the place of one of that name. It must have a value for every row. */
    public Pipeline withColumn(String name, Column values) {
        return then(GlueStep.replacing(DataFrame.builder().add(name, values)));
    }

    /** Does what {@link #withColumn(String, Column)} does, with float64 values. */
    public Pipeline withColumn(String name, double[] values) {
        return then(GlueStep.replacing(DataFrame.builder().add(name, values)));
    }

    /** Does what {@link #withColumn(String, Column)} does, with int64 values. */
    public Pipeline withColumn(String name, long[] values) {
        return then(GlueStep.replacing(DataFrame.builder().add(name, values)));
    }

    /** Does what {@link #withColumn(String, Column)} does, with strings. */
    public Pipeline withColumn(String name, String[] values) {
        return then(GlueStep.replacing(DataFrame.builder().add(name, values)));
    }

    /**
     * Appends a float64 column for each name: the sum of the given columns, each times its weight in that name's row. A
     * null makes the sum null, unless its weight is 0.
     */
    public Pipeline linApply(List<String> names, List<String> columns, double[][] weights) {
        return then(LinApplyStep.of(names, columns, weights));
    }

    /**
     * Appends a weighted sum for each row of a table whose columns are named after those to add up. A first column of
     * text names the sums, which are otherwise {@code linear_1} and so on.
     */
    public Pipeline linApply(Source weights) {
        return then(new LinApplyTableStep(new OtherTable(weights)));
    }

    /** Subtracts from each column its mean over the whole stream, or the training part of a split, in two passes. They become float64. */
    public Pipeline center(String... columns) {
        return then(new CenterStep(List.of(columns), false));
    }

    /** Does what {@link #center} does, and divides each column that varies by its standard deviation. */
    public Pipeline centerAndScale(String... columns) {
        return then(new CenterStep(List.of(columns), true));
    }

    /** Changes the type of a column, and fails on a value that the type cannot hold. Converting to a float rounds. */
    public Pipeline convert(String column, Type type) {
        return convert(Map.of(column, type));
    }

    /** Changes the types of columns, and fails on a value that its type cannot hold. */
    public Pipeline convert(Map<String, Type> types) {
        return then(new ConvertStep(types, false));
    }

    /** Changes the type of a column, with null for a value that the type cannot hold. */
    public Pipeline convertOrNull(String column, Type type) {
        return convertOrNull(Map.of(column, type));
    }

    /** Changes the types of columns, with null for a value that its type cannot hold. */
    public Pipeline convertOrNull(Map<String, Type> types) {
        return then(new ConvertStep(types, true));
    }

    /** Keeps the rows in which a condition such as {@code gear > 0} is true, and not those where it is null. */
    public Pipeline filter(String condition) {
        return filter(Expr.parse(condition));
    }

    /** Keeps the rows in which a condition is true, and not those where it is null. */
    public Pipeline filter(Expr condition) {
        return then(new FilterStep(condition));
    }

    /** Keeps the rows that a lambda leaves selected. It runs on the caller's thread, and sees what {@link #open} would. */
    public Pipeline filter(ChunkFilter filter) {
        return then(new LambdaFilterStep(filter));
    }

    /** Drops the rows in which any of the given columns, or any column if none is given, is null or NaN. */
    public Pipeline dropNA(String... columns) {
        return then(new DropNAStep(List.of(columns)));
    }

    /** Keeps the first rows of the whole stream, and reads no further. */
    public Pipeline head(long rows) {
        return head(rows, 0);
    }

    /** Keeps the first rows after skipping some. */
    public Pipeline head(long rows, long skip) {
        return then(new HeadStep(rows, skip));
    }

    /** Keeps the first rows of each group of equal keys within each segment, after skipping some. With no keys, it is {@link #head(long, long)}. */
    public Pipeline head(List<String> by, long rows, long skip) {
        return by.isEmpty() ? head(rows, skip) : then(new HeadPerKeyStep(new HeadStep(rows, skip), by));
    }

    /** Does what {@link #assertThat(Checks)} does, for conditions such as {@code qty >= 0}. */
    public Pipeline assertThat(String... conditions) {
        return assertThat(Checks.that(conditions));
    }

    /**
     * Passes the rows on if they all pass some checks. At the first that does not, it passes on no more, counts the failures in the
     * rest, and throws a {@link io.dstream.transforms.check.CheckFailedException}, so that no output is committed. It checks all rows
     * even if later steps stop early, unless a cursor is closed before its end.
     */
    public Pipeline assertThat(Checks checks) {
        return then(new Steps(
                checks.toSteps().list().stream().map(functions::resolve).toList()));
    }

    /**
     * Passes the rows on, and writes them to a sink in the same pass. The sink gets all rows and columns, once, whatever later steps
     * read. It is committed with the other outputs of the run, and not if a cursor is closed before its end.
     */
    public Pipeline tee(Sink sink) {
        return tee(sink, "");
    }

    /** Does what {@link #tee(Sink)} does, with a name for the sink in the plan. */
    public Pipeline tee(Sink sink, String name) {
        return then(new TeeStep(sink, name));
    }

    /** Keeps the last rows of the whole stream. Above a quarter of the memory budget, they go through a file. */
    public Pipeline tail(long rows) {
        return then(new TailStep(rows));
    }

    /**
     * Appends the rows of other tables, matching columns by name, and ends the segments. A column that a table lacks is
     * null there. Types widen, and it is an error if that would change a value. A CSV column with no values takes the
     * type of the others.
     */
    public Pipeline stack(Source... others) {
        return then(new StackStep(Arrays.stream(others).map(OtherTable::new).toList()));
    }

    /** Pairs each row with the rows of another table that have equal keys, as {@link #join(Source, JoinOn)} does. */
    public Pipeline join(Source other, String... keys) {
        return join(other, JoinOn.keys(keys));
    }

    /**
     * Joins with another table, whose columns other than the keys are appended, with {@code _right} on names that clash.
     * Rows keep their order and segments, matches come in the other table's order, and its unmatched rows come last. Null
     * keys never match. The other table is held in memory if it fits, so it should be the smaller one.
     */
    public Pipeline join(Source other, JoinOn on) {
        return then(on.toStep(other));
    }

    /** Appends the columns of a table with as many rows and other names. The segments stay those of this one. */
    public Pipeline glue(Source other) {
        return then(new GlueStep(new OtherTable(other), false));
    }

    /**
     * Sorts by columns or formulas such as {@code trip} or {@code abs(speed):desc}, and ends the segments. Rows with equal
     * keys keep their order, and nulls come last. Followed by {@link #head}, it holds only the top rows.
     */
    public Pipeline sort(String... keys) {
        return then(new OrderByStep(List.of(keys), UserFunctions.NONE));
    }

    /** Starts a segment wherever a key differs from the row before. A, A, B, A is three segments. */
    public Pipeline segment(String... keys) {
        return segment(Segments.by(keys));
    }

    /** Starts segments at changes of keys and at pauses, as in {@code Segments.by("car").gap("time", "5m").id("trip")}. */
    public Pipeline segment(Segments segments) {
        return then(segments.toStep());
    }

    /** Cuts each segment, or the whole stream if it has none, into segments of at most this many rows. */
    public Pipeline sizeChunk(int rows) {
        return then(new SizeChunkStep(rows));
    }

    /** Ends the segments. */
    public Pipeline unsegment() {
        return then(new UnsegmentStep());
    }

    /** Adds {@code x_dk}, the k-th difference of {@code x} within each segment, and drops each one's first k rows. */
    public Pipeline diffChunk(String column, int order) {
        return diffChunk(Map.of(column, order));
    }

    /** Adds differences of an order per column, and drops as many rows of each segment as the highest order. */
    public Pipeline diffChunk(Map<String, Integer> orders) {
        return diffChunk(List.of(), orders);
    }

    /** Does what {@link #diffChunk(Map)} does for each group of equal keys within each segment. Its rows need not be adjacent. */
    public Pipeline diffChunk(List<String> by, Map<String, Integer> orders) {
        return then(new LookbackStep(LookbackStep.Kind.DIFFERENCE, orders, by));
    }

    /** Adds {@code x_lag1} to {@code x_lagk}, the earlier values within each segment, and drops each one's first k rows. */
    public Pipeline lagChunk(String column, int order) {
        return lagChunk(Map.of(column, order));
    }

    /** Adds lags up to an order per column, and drops as many rows of each segment as the highest order. */
    public Pipeline lagChunk(Map<String, Integer> orders) {
        return lagChunk(List.of(), orders);
    }

    /** Does what {@link #lagChunk(Map)} does for each group of equal keys within each segment. Its rows need not be adjacent. */
    public Pipeline lagChunk(List<String> by, Map<String, Integer> orders) {
        return then(new LookbackStep(LookbackStep.Kind.LAG, orders, by));
    }

    /**
     * Computes texts such as {@code top = max(speed)}: a row for each segment, led by its keys, or exactly one row if
     * there are no segments. The result has none.
     */
    public Pipeline aggregate(String... assignments) {
        return then(new AggregateStep(List.of(), Assignments.parseAggregates(assignments)));
    }

    /**
     * Aggregates with expressions by name. Their columns come in the order of a linked or sorted map, and are sorted by
     * name if the map has no order, as that of {@code Map.of} has none.
     */
    public Pipeline aggregate(Map<String, Expr> values) {
        return aggregate(List.of(), values);
    }

    /**
     * Gives a row for each group of equal keys within each segment, in order of first appearance. A key is a column or a
     * text such as {@code parity = a % 2}, and null is a group.
     */
    public Pipeline aggregate(List<String> by, String... assignments) {
        return then(new AggregateStep(by, Assignments.parseAggregates(assignments)));
    }

    /** Aggregates by keys with expressions by name, in the order that {@link #aggregate(Map)} gives them. */
    public Pipeline aggregate(List<String> by, Map<String, Expr> values) {
        return then(new AggregateStep(by, Assignments.of(values)));
    }

    /**
     * Gives the rows of {@link #aggregate(List, String...)}, then the subtotals without the last key, and so on up to the total. A key
     * that is left out is null, and has a bit in the further key {@code grouping}: 1 for the last, 2 for the one before.
     */
    public Pipeline rollup(List<String> by, String... assignments) {
        return then(new SubtotalsStep(new AggregateStep(by, Assignments.parse(assignments)), false));
    }

    /** Does what {@link #rollup} does, with subtotals for every subset of at most 8 keys. */
    public Pipeline cube(List<String> by, String... assignments) {
        return then(new SubtotalsStep(new AggregateStep(by, Assignments.parse(assignments)), true));
    }

    /**
     * Gives a row for each segment: its keys, and then the components of the record that a function makes of it. A component takes
     * the place of a key of its name, and null gives no row. The result has no segments.
     *
     * <pre>{@code
     * record Length(int readings) {}
     * trips.segment("trip").mapSegments(Length.class, trip -> new Length(trip.size()));
     * }</pre>
     *
     * <p>The function runs on all threads at once, so it should change nothing that its calls share. It gets every column, so
     * {@link #select} those that it reads. Rows come in the order of the segments, and so does the first exception, though the
     * function may by then have seen segments beyond that one or beyond a {@link #head}. Decimals come out as decimal(38,18), and
     * times in microseconds.
     */
    public <R extends Record> Pipeline mapSegments(Class<R> type, SegmentFunction<R> function) {
        return then(MapSegmentsStep.ofOneRow(type, function));
    }

    /** Does what {@link #mapSegments} does with any number of rows for each segment, which stay a segment. Many spill. */
    public <R extends Record> Pipeline flatMapSegments(Class<R> type, SegmentRowsFunction<R> function) {
        return then(new MapSegmentsStep<>(type, function, true));
    }

    /** Keeps the first row of the whole stream with each key, which is the given columns or else all of them. */
    public Pipeline distinct(String... keys) {
        return then(new DistinctStep(List.of(keys), DistinctStep.Keep.FIRST));
    }

    /** Keeps the last row of the whole stream with each such key. The rows stay in their order. */
    public Pipeline distinctLast(String... keys) {
        return then(new DistinctStep(List.of(keys), DistinctStep.Keep.LAST));
    }

    /** Keeps the rows that {@link #distinct} drops. */
    public Pipeline duplicates(String... keys) {
        return then(new DistinctStep(List.of(keys), DistinctStep.Keep.REPEATS));
    }

    /**
     * Aggregates by periods of time, as in {@code resample(Resampling.of("time", "1h"), "top = max(speed)")}. Each group of
     * each segment gets its periods in order, the empty ones included. The result has no segments.
     */
    public Pipeline resample(Resampling periods, String... assignments) {
        return then(periods.toStep(Assignments.parse(assignments)));
    }

    /** Makes a long table wide, and ends the segments. Unless its levels are given, it finds them in one remembered pass. */
    public Pipeline pivot(Pivot pivot) {
        return then(pivot.toStep());
    }

    /** Makes a row of each cell outside the given columns: those, the {@code name} of the cell's, and its {@code value}. */
    public Pipeline unpivot(String... ids) {
        return then(new UnpivotStep(List.of(ids)));
    }

    /** Keeps random rows of the whole stream, in their order. The same seed gives the same rows. */
    public Pipeline sample(Sample sample) {
        return then(sample.toStep());
    }

    /** Appends {@code part}, which is {@code train} before a value such as {@code 2026-06-01} and {@code test} from it on. */
    public Pipeline split(String column, String at) {
        return then(new SplitStep(column, at));
    }

    /** Appends {@code part}, which is {@code test} in a share of the rows, drawn by a seed, and else {@code train}. It reads them twice. */
    public Pipeline splitAtRandom(double testShare, long seed) {
        return then(new RandomSplitStep(testShare, seed));
    }

    /** Drops the columns, found in one remembered pass, and then the rows, that miss more than a share of their values. */
    public Pipeline dropSparse(double columnShare, double rowShare) {
        return then(new DropSparseStep(columnShare, rowShare));
    }

    /** Does what {@link #window(Over, String...)} does, with aggregates over the whole of each segment. */
    public Pipeline window(String... definitions) {
        return window(Over.group(), definitions);
    }

    /**
     * Computes columns as {@code mutate} does, from expressions that may also hold aggregates, and functions like {@code lag},
     * {@code rank} and {@code session}, such as {@code dev = v - mean(v)}. Every row is kept, in order.
     */
    public Pipeline window(Over over, String... definitions) {
        return then(over.toStep(Assignments.parse(definitions)));
    }

    /** Does what {@link #window(Over, String...)} does, given expressions by name, ordered as by {@link #aggregate(Map)}. */
    public Pipeline window(Over over, Map<String, Expr> values) {
        return then(over.toStep(Assignments.of(values)));
    }

    /** Fills the nulls and NaNs of some columns, within each segment. */
    public Pipeline fillNA(Fill fill, String... columns) {
        return then(fill.toStep(List.of(columns)));
    }

    /**
     * Appends the other columns of the nearest row in time of another table, or nulls. Neither need be sorted, and every
     * row is kept, in order. Names that clash get {@code _right}.
     */
    public Pipeline asofJoin(Source right, AsOf match) {
        return then(match.toStep(right));
    }

    /**
     * Gives a row for each group of equal keys within each segment, with every other column as the list of its values. A
     * key is a column or a text such as {@code parity = a % 2}. With no keys and no segments there is one row.
     */
    public Pipeline by(String... keys) {
        return then(new ByStep(List.of(keys), UserFunctions.NONE));
    }

    /**
     * Gives a row for each element of the named list columns, or of all, and repeats the other columns. An empty or null
     * list gives no row, and lists of unequal length in a row are an error.
     */
    public Pipeline ungroup(String... columns) {
        return then(new UngroupStep(List.of(columns), false));
    }

    /** Does what {@link #ungroup} does, but gives one row, with a null, for an empty or null list. */
    public Pipeline ungroupKeepingEmpty(String... columns) {
        return then(new UngroupStep(List.of(columns), true));
    }

    /**
     * Replaces the named columns of records, or all, by a column for each field, such as {@code at.city}. Records within them are
     * flattened too, and lists stay whole.
     */
    public Pipeline flatten(String... columns) {
        return then(new FlattenStep(List.of(columns)));
    }

    /**
     * Runs the pipeline once, and splits its rows by key into a map of tables, which must be closed. The rows spill, and
     * only the keys are held in memory. Null is a key, and segments end.
     */
    public Partitions partitionBy(String... keys) {
        return Partitions.of(this, List.of(keys));
    }

    /** Gives one row, whose column {@code rows} counts the rows of the whole stream. */
    public Pipeline count() {
        return then(new CountStep());
    }

    /** Gives a row for each column, with its {@code name} and {@code type}. */
    public Pipeline schemaTable() {
        return then(new SchemaStep());
    }

    /**
     * Gives a row for each column, in one pass over the whole stream: its {@code name} and {@code type}, the
     * {@code count} of values and of {@code nulls}, the {@code mean} and {@code sd} of numbers and bools, {@code min}
     * and {@code max} as text, the {@code nans} and {@code infinities} among floats, and the {@code min_length} and
     * {@code max_length} of strings.
     */
    public Pipeline describe() {
        return then(new Describe(false));
    }

    /**
     * Keeps the first whole pass in a temporary file, which a reset and later runs read instead of the source. The result
     * is a pipeline over that file, with no steps yet. Closing it frees the file.
     */
    public CachedPipeline cache() {
        return new CachedPipeline(new CachedSource(this), functions);
    }

    /** Returns the source without the steps. */
    public Source source() {
        return source;
    }

    /** Returns the steps without the source. */
    public Steps steps() {
        return steps.asWritten();
    }

    /** Returns the plan as text: the columns read, the steps as they will run, and what comes out. */
    public String explain() {
        return Driver.run(Driver.unheard(settings), run -> plan(run).explain());
    }

    /** Returns the source and the steps on one line. */
    @Override
    public String toString() {
        return "[ " + steps.describeAfter(Messages.describe(source)) + " ]";
    }

    @Override
    public String inputName() {
        return steps.describeAfter(source.inputName());
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return plan(run).schema();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return plan(run).runsUserCode();
    }

    @Override
    public Dstream scan(Request request) {
        return plan(request.run()).scan(request);
    }

    @Override
    public BitSet deferrableColumns(Run run) {
        return plan(run).deferrableColumns();
    }

    private Plan plan(Run run) {
        return RunContext.of(run).stateOf(this, Plan.class, () -> new Plan(this, run));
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
