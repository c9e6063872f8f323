package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class RenameCommand extends StepCommand {
    private final Argument names = syntax.operands("OLD=NEW", "1..*", "A column and its new name.");

    public RenameCommand() {
        super(
                "rename",
                "Gives columns new names, all at once.",
                "read trips.csv then rename lat=latitude lon=longitude");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.rename(names.pairs(name -> name));
    }
}
