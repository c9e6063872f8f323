package io.dstream.transforms.internal.operator.reshape;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.expr.Assignment;
import io.dstream.internal.exec.Driver;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.hint.ReducingSurveyStep;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the columns of a pivot in its input, or among its cells. */
public record PivotSurveyStep(Pivot pivot, UserFunctions functions)
        implements ReducingSurveyStep, UserFunctions.Caller {
    private static final int MAX_COLUMNS = 100_000;

    @Override
    public Step using(UserFunctions known) {
        return new PivotSurveyStep(pivot, PivotCellsStep.namedBy(pivot, known));
    }

    @Override
    public Step after(Source input) {
        List<String> levels = Driver.run(input.settings(), run -> {
            new PivotStep(pivot, List.of(), functions).plan(input.draftSchema(run));
            return levels(input, false, run);
        });
        return new PivotStep(pivot, levels, functions);
    }

    @Override
    public Step reduction() {
        return new PivotCellsStep(pivot, functions);
    }

    @Override
    public Step afterReduction(Source cells) {
        return new PivotRowsStep(pivot, Driver.run(cells.settings(), run -> levels(cells, true, run)), functions);
    }

    private List<String> levels(Source source, boolean isReduced, Run run) {
        Schema input = source.draftSchema(run);
        List<String> names = ColumnNames.exact(isReduced ? PivotCellsStep.keysOf(input, pivot) : input, pivot.names());
        Assignment level = new Assignment(ColumnNames.unused(input, "(level)"), PivotStep.levelOf(names, input));
        ScanStage distinct = Projection.unsegmenting(input).then(new AggregateStep(names, List.of(level))::plan);
        Set<String> levels = new LinkedHashSet<>();
        run.expectResets();
        try (Dstream rows = distinct.over(source, run)) {
            while (rows.next()) {
                for (String name : rows.getPos(names.size()).asStrings().toArray()) {
                    add(String.valueOf(name), levels);
                }
            }
        }
        return List.copyOf(levels);
    }

    private static void add(String name, Set<String> levels) {
        if (!levels.add(name)) {
            throw clash(name);
        }
        if (levels.size() > MAX_COLUMNS) {
            throw new DataException(Diagnostic.of(
                    "pivot would make more than 100,000 columns. Check ",
                    Remedy.of("names", "Pivot.of(names, values)"),
                    ", or choose some with ",
                    Remedy.of("levels"),
                    "."));
        }
    }

    static DataException clash(String name) {
        return new DataException(ColumnErrors.naming(
                "pivot would give two columns the name ", name, ". Change one of those values first."));
    }

    @Override
    public String describe() {
        return new PivotStep(pivot, List.of(), functions).describe();
    }
}
