package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DropSparseCommand extends StepCommand {
    private final Argument columns =
            syntax.option("--columns", "F", "The largest share that a column may miss, from 0 to 1.");
    private final Argument rows = syntax.option("--rows", "F", "The same for a row, among the columns that stay.");

    public DropSparseCommand() {
        super(
                "drop-sparse",
                "Drops the columns, and then the rows, that miss too many values.",
                "read trips.csv then drop-sparse --columns 0.5 --rows 0.1");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (!columns.isGiven() && !rows.isGiven()) {
            throw syntax.misuse("drop-sparse needs --columns, --rows or both.");
        }
        return input.dropSparse(columns.asDouble(1), rows.asDouble(1));
    }
}
