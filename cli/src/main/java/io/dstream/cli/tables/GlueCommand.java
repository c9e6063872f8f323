package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.transforms.Pipeline;

public final class GlueCommand extends CombiningCommand {
    public GlueCommand() {
        super(
                "glue",
                "1",
                "Appends the columns of a table that has as many rows.",
                "read trips.csv then select trip then glue [ read trips.csv then select speed ]");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.glue(others().pipeline(context));
    }
}
