package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.transforms.Pipeline;

public final class StackCommand extends CombiningCommand {
    public StackCommand() {
        super(
                "stack",
                "1..*",
                "Appends the rows of other tables, matching columns by name.",
                "read trips.csv then stack [ read trips.csv then filter 'gear > 3' ]");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.stack(others().pipelines(context));
    }
}
