package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class HeadCommand extends StepCommand {
    private final Argument rows = syntax.operands("N", "0..1", "The number of rows (10).");
    private final Argument asInShell = syntax.option("-n", "N", "The same, as in the shell's head.");
    private final Argument skip = syntax.option("--skip", "N", "Skip as many rows first.");
    private final Argument keys = syntax.option("--by", "KEY,...", "Keep as many for each key, reading all rows.");

    public HeadCommand() {
        super("head", "Keeps the first rows, and reads no further.", "read trips.csv then head 5 --skip 10");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.head(List.of(keys.columns()), rows.asLong(asInShell.asLong(10)), skip.asLong(0));
    }
}
