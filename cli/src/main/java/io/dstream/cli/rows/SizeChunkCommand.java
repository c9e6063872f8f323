package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class SizeChunkCommand extends StepCommand {
    private final Argument rows = syntax.operands("N", "1", "The most rows in a segment.");

    public SizeChunkCommand() {
        super(
                "size-chunk",
                "Cuts each segment, or the whole table, into segments of at most N rows.",
                "read trips.csv then size-chunk 10 then aggregate 'speed = mean(speed)'");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.sizeChunk(rows.asInt());
    }
}
