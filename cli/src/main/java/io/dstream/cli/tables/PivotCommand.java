package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import java.util.List;

public final class PivotCommand extends StepCommand {
    private final Argument ids =
            syntax.option("--id", "COL,...", "The columns that tell the rows apart (all the others).");
    private final Argument names = syntax.required("--names", "COL,...", "The columns whose values name the new ones.");
    private final Argument values = syntax.required("--values", "COL", "The column that fills them.");
    private final Argument aggregate =
            syntax.option("--aggregate", "F", "Combine a cell's values by sum, mean, count or another.");
    private final Argument levels =
            syntax.option("--levels", "NAME,...", "Make just these columns, which saves a pass.");

    public PivotCommand() {
        super(
                "pivot",
                "Makes a long table wide, with a column for each value of another.",
                "read trips.csv then pivot --id trip --names road --values speed --aggregate mean");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        String[] chosen = levels.texts().stream()
                .flatMap(text -> QuotedNames.unquotedParts(text, ',').stream())
                .toArray(String[]::new);
        Pivot pivot = Pivot.of(List.of(names.columns()), values.column())
                .ids(ids.columns())
                .levels(chosen);
        return input.pivot(aggregate.isGiven() ? pivot.aggregate(aggregate.text()) : pivot);
    }
}
