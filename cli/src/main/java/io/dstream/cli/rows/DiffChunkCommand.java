package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class DiffChunkCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of numbers or times.");
    private final Argument order = syntax.option("--order", "K", "The order of the difference (1).");
    private final Argument keys =
            syntax.option("--by", "KEY,...", "Look only at rows with the same keys, which need not be adjacent.");

    public DiffChunkCommand() {
        super(
                "diff-chunk",
                "Adds COL_dK, the K-th difference within each segment, and drops its first K rows.",
                "read trips.csv then segment trip then diff-chunk speed --order 2");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.diffChunk(List.of(keys.columns()), columns.eachColumnWith(order.asInt(1)));
    }
}
