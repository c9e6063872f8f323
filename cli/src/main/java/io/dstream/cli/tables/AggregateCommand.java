package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.EachOption;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.function.FunctionRegistry;
import java.util.List;
import java.util.Objects;

public final class AggregateCommand extends StepCommand {
    private final Argument definitions =
            syntax.operands("'NAME = EXPR'", "0..*", "A column, from " + aggregates() + ".");
    private final Argument by =
            syntax.option("--by", "KEY,...", "Group by these columns, or by a formula: 'NAME = EXPR'.");
    private final EachOption each = new EachOption(syntax);

    private final Argument rollup =
            syntax.flag("--rollup", "Add subtotals without the last key, the last two, and so on.");
    private final Argument cube = syntax.flag("--cube", "Add subtotals for every subset of the keys.");

    public AggregateCommand() {
        super(
                "aggregate",
                "Gives one row for each group or segment, led by its keys, or one row in all.",
                "read trips.csv then aggregate 'n = count()' 'top = max(speed)' --by road");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (Argument.countGiven(rollup, cube) > 1) {
            throw syntax.misuse("Give only one of --rollup and --cube.");
        }
        List<String> keys = List.of(by.columns());
        String[] results = definitions.expressions();
        return each.applyTo(
                rollup.isGiven()
                        ? input.rollup(keys, results)
                        : cube.isGiven() ? input.cube(keys, results) : input.aggregate(keys, results));
    }

    private static String aggregates() {
        List<String> names = Objects.requireNonNull(FunctionRegistry.names().get("aggregates"));
        return String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }
}
