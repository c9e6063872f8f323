package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.EachOption;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class MutateCommand extends StepCommand {
    private final Argument definitions = syntax.operands("'NAME = EXPR'", "1..*", "A column and its values.");
    private final EachOption each = new EachOption(syntax);

    public MutateCommand() {
        super(
                "mutate",
                "Computes columns. A new name is appended, an old one replaced.",
                "read trips.csv then mutate 'mph = speed / 1.609'");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return each.applyTo(input.mutate(definitions.expressions()));
    }
}
