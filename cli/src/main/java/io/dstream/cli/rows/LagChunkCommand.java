package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class LagChunkCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of any type.");
    private final Argument order = syntax.option("--order", "K", "The number of earlier rows (1).");
    private final Argument keys =
            syntax.option("--by", "KEY,...", "Look only at rows with the same keys, which need not be adjacent.");

    public LagChunkCommand() {
        super(
                "lag-chunk",
                "Adds COL_lag1 to COL_lagK within each segment, and drops its first K rows.",
                "read trips.csv then segment trip then lag-chunk speed --order 2");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.lagChunk(List.of(keys.columns()), columns.eachColumnWith(order.asInt(1)));
    }
}
