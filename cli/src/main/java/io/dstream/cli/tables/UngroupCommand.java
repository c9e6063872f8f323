package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class UngroupCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "0..*", "The columns of lists to unpack (all).");
    private final Argument keepEmpty = syntax.flag("--keep-empty", "Give an empty or null list one row, with a null.");

    public UngroupCommand() {
        super(
                "ungroup",
                "Gives a row for each element of lists, and repeats the other columns.",
                "read trips.csv then by trip then ungroup");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return keepEmpty.isGiven() ? input.ungroupKeepingEmpty(columns.columns()) : input.ungroup(columns.columns());
    }
}
