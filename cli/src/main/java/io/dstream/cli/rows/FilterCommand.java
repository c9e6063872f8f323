package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class FilterCommand extends StepCommand {
    private final Argument condition = syntax.operands("EXPR", "1", "The condition, as one argument.");

    public FilterCommand() {
        super(
                "filter",
                "Keeps the rows in which an expression is true.",
                "read trips.csv then filter \"gear > 0 and road = 'urban'\"");
        syntax.allowDashedOperands();
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.filter(condition.text());
    }
}
