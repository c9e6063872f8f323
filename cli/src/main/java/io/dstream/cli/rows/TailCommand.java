package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class TailCommand extends StepCommand {
    private final Argument rows = syntax.operands("N", "0..1", "The number of rows (10).");
    private final Argument asInShell = syntax.option("-n", "N", "The same, as in the shell's tail.");

    public TailCommand() {
        super("tail", "Keeps the last rows.", "read trips.csv then tail 5");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.tail(rows.asLong(asInShell.asLong(10)));
    }
}
