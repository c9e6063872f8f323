package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.internal.operator.aggregate.GroupKeys;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Aggregates each group of each segment by periods of time, in order. */
public record ResampleStep(Resampling periods, List<Assignment> assignments, UserFunctions functions)
        implements AssigningStep {
    private static final Remedy ZONE = Remedy.of("zone");

    public ResampleStep {
        assignments = Assignments.atLeastOne("resample", assignments);
    }

    @Override
    public Step withAssignments(List<Assignment> others) {
        return new ResampleStep(periods, others, functions);
    }

    @Override
    public List<String> keyColumns(Schema input) {
        List<String> keys = new ArrayList<>(GroupKeys.columns(periods.by(), input));
        keys.add(input.field(periods.column()).name());
        return keys;
    }

    @Override
    public boolean assignsInTurn() {
        return false;
    }

    @Override
    public Step using(UserFunctions known) {
        return new ResampleStep(periods, known.resolve(assignments), known.namedIn(periods.by()));
    }

    @Override
    public Stage plan(Schema input) {
        return DividedGroupDetector.watch("resample", periods.by(), input, stage(input));
    }

    private ScanStage stage(Schema input) {
        Field time = input.field(periods.column());
        Expr start = periodStart(time);
        List<Assignment> keys = new ArrayList<>(GroupKeys.withThoseOfSegments(periods.by(), input, functions));
        keys.add(new Assignment(time.name(), start));
        // Faults are found before the segments are numbered, so that no message shows those.
        Schema output = AggregateStep.stage(keys, assignments, input).schema();
        ScanStage rows = input.isSegmented() ? numberingSegments(input, output) : Projection.unsegmenting(input);
        int hidden = rows.schema().size() - input.size();
        if (input.isSegmented()) {
            String segment = rows.schema().names().get(input.size());
            keys.add(0, new Assignment(segment, Expr.col(segment)));
        }
        int timePosition = keys.size() - 1;
        ScanStage totals = AggregateStep.stage(keys, assignments, rows.schema());
        ScanStage ordered = rows.then(schema -> totals).then(schema -> ordering(schema, timePosition));
        ScanStage all = periods.skipsEmpty()
                ? ordered
                : ordered.then(schema -> ScanStage.of(
                        totals.schema(),
                        wanted -> Request.allColumns(schema),
                        (stream, request) -> MorselScan.append(
                                stream,
                                new EmptyPeriodOperator(
                                        totals.schema(),
                                        timePosition,
                                        () -> new PeriodClock(time, start),
                                        () -> new Aggregation(keys, assignments, rows.schema()),
                                        request.run()),
                                request.run())));
        return all.then(schema -> Projection.keeping(
                schema, IntStream.range(hidden, hidden + output.size()).toArray()));
    }

    /** Turns the segments into one more column, whose name no result has. */
    private static ScanStage numberingSegments(Schema input, Schema results) {
        String name = ColumnNames.unused(input, ColumnNames.unused(results, "(segment)"));
        List<Field> fields = new ArrayList<>(input.fields());
        fields.add(new Field(name, Type.INT64));
        Schema numbered = Schema.of(fields);
        UnaryOperator<Chunk> number = chunk -> {
            Column[] columns = Arrays.copyOf(chunk.columns(), numbered.size());
            columns[input.size()] = chunk.segments();
            return chunk.with(numbered, columns);
        };
        return ScanStage.of(
                numbered,
                wanted -> wanted.get(0, input.size()),
                (rows, request) -> MorselScan.append(rows, new RowOperator(numbered, () -> number), request.run()));
    }

    /**
     * Adds a column that numbers the groups in order of first appearance, though not one by one, and sorts the periods by that and by
     * their time, which follows the other keys.
     */
    private static ScanStage ordering(Schema periods, int timePosition) {
        String group = ColumnNames.unused(periods, "(group)");
        List<SortKey> order = SortKey.ascending(periods.size(), timePosition);
        return numberingGroups(periods, timePosition, group)
                .then(schema -> ScanStage.of(
                        schema,
                        wanted -> ColumnNames.union(wanted, periods.size(), timePosition),
                        wanted -> Footprint.ofBuffers(SortOperator.buffers(wanted.cardinality() + 2)),
                        (rows, request) ->
                                SortOperator.open(rows, order, new Request(request.run(), request.columns()))));
    }

    private static ScanStage numberingGroups(Schema periods, int keyCount, String name) {
        if (keyCount == 0) {
            return (ScanStage) new MutateStep(List.of(new Assignment(name, Expr.lit(0L)))).plan(periods);
        }
        Field number = new Field(name, Type.INT64);
        Schema numbered = Projection.from(periods).add(number).build().schema();
        KernelPlan plan = new KernelPlan(numbered, IntStream.range(0, keyCount).toArray(), false);
        plan.give(plan.add(number, run -> new FirstNumberKernel(), plan.column(periods.size())));
        Projection output =
                Projection.from(numbered).replace(periods.size(), number).build();
        return ScanStage.of(
                        numbered,
                        wanted -> wanted.get(0, periods.size()),
                        (rows, request) -> MorselScan.append(rows, new RowNumberOperator(numbered), request.run()))
                .then(schema -> WindowOperator.stage(plan, output));
    }

    private Expr periodStart(Field time) {
        Expr column = Expr.col(time.name());
        boolean isInstant = time.type().kind() == Type.Kind.INSTANT;
        if (!TypeRules.isTime(time.type()) && !Inference.isUntyped(time)) {
            throw ColumnErrors.wrongType("resample needs dates or times", time, "Convert it first.");
        }
        if (periods.zone() != null && !isInstant && !Inference.isUntyped(time)) {
            throw new TypeException(
                    Diagnostic.of(
                            ZONE,
                            " is for instants, but " + Messages.quote(time.name()) + " is "
                                    + time.type().withArticle()
                                    + ", which is already a reading of a clock. Leave it out."),
                    time);
        }
        Expr start = periods.zone() == null
                ? Expr.call("truncate", column, periods.every())
                : Expr.call("truncate", column, periods.every(), periods.zone());
        if (isInstant
                && periods.zone() == null
                && !binds(start, time)
                && binds(Expr.call("truncate", column, periods.every(), "UTC"), time)) {
            throw new TypeException(
                    Diagnostic.of(
                            Messages.quote(time.name())
                                    + " is an instant, which has no hour or day without a time zone. Add ",
                            ZONE.with("UTC", Messages.quote("UTC")),
                            ", or another such as Europe/Paris."),
                    time);
        }
        return start;
    }

    private static boolean binds(Expr start, Field time) {
        try {
            Evaluator.of(new Assignment(time.name(), start), Schema.of(time));
            return true;
        } catch (PlanException refused) {
            return false;
        }
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return Assignments.describe("resample " + periods.column() + " every " + periods.every() + ":", assignments);
    }
}
