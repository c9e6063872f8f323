package io.dstream.cli.tables;

import io.dstream.cli.console.Context;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.transforms.Pipeline;

final class GlueCommand extends CombiningCommand {
    GlueCommand() {
        super(
                "glue",
                "1",
                "Appends the columns of a table that has as many rows.",
                "read trips.csv then select trip then glue [ read trips.csv then select speed ]");
    }

    @Override
    public Pipeline apply(Pipeline input, Context context) {
        return input.glue(others().pipeline(context));
    }
}
