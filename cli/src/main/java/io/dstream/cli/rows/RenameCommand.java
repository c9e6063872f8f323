package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class RenameCommand extends StepCommand {
    private final Argument names = syntax.operands("OLD=NEW", "0..*", "A column and its new name.");
    private final Argument snakeCase =
            syntax.flag("--snake-case", "Then write all names in snake case, as in site_name.");

    public RenameCommand() {
        super(
                "rename",
                "Gives columns new names, all at once.",
                "read trips.csv then rename lat=latitude lon=longitude");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (!names.isGiven() && !snakeCase.isGiven()) {
            throw syntax.misuse("rename needs OLD=NEW, or --snake-case.");
        }
        Pipeline renamed = names.isGiven() ? input.rename(names.pairs(name -> name)) : input;
        return snakeCase.isGiven() ? renamed.renameToSnakeCase() : renamed;
    }
}
