package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Dstream;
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
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.internal.operator.aggregate.GroupKeys;
import io.dstream.transforms.internal.operator.sort.GroupGatherer;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aggregates each group of each segment by periods of time, in order. */
public record ResampleStep(Resampling periods, List<Assignment> assignments) implements Step {
    private static final Remedy ZONE = Remedy.of("zone");

    public ResampleStep {
        assignments = Assignments.atLeastOne("resample", assignments);
    }

    @Override
    public Stage plan(Schema input) {
        return DividedGroupDetector.watch("resample", periods.by(), input, stage(input));
    }

    private ScanStage stage(Schema input) {
        Field time = input.field(periods.column());
        Expr start = periodStart(time);
        RowNumbering numbering = new RowNumbering(input);
        Schema numbered = numbering.schema();
        List<Assignment> keys = new ArrayList<>(GroupKeys.withThoseOfSegments(periods.by(), input));
        // Faults are found before the numbers are added, so that no message shows those.
        AggregateStep.stage(
                Stream.concat(keys.stream(), Stream.of(new Assignment(time.name(), start)))
                        .toList(),
                assignments,
                input);
        int hidden = input.isSegmented() ? 1 : 0;
        if (input.isSegmented()) {
            String segment = numbered.names().get(numbering.segment());
            keys.add(0, new Assignment(segment, Expr.col(segment)));
        }
        int[] groupKeys = IntStream.range(0, keys.size()).toArray();
        keys.add(new Assignment(time.name(), start));

        ScanStage totals = AggregateStep.stage(keys, assignments, numbered);
        Schema output = Schema.of(
                totals.schema().fields().subList(hidden, totals.schema().size()));
        return ScanStage.of(numbered, wanted -> wanted.get(0, input.size()), (rows, request) -> numbering.number(rows))
                .then(schema -> totals)
                .then(schema -> ScanStage.of(output, wanted -> Request.allColumns(schema), (rows, request) -> {
                    Dstream ordered = new GroupGatherer(
                                    rows.schema(), groupKeys, SortKey.ascending(groupKeys.length), request.run())
                            .over(rows, request.run());
                    Aggregation empties = new Aggregation(keys, assignments, numbered);
                    return new EmptyPeriodOperator(
                            ordered,
                            output,
                            groupKeys.length,
                            periods.skipsEmpty() ? null : new PeriodClock(time, start),
                            empties);
                }));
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
