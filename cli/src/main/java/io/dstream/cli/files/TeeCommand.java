package io.dstream.cli.files;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

/** The step that writes a second output. */
public final class TeeCommand extends StepCommand {
    private final OutputArguments target = new OutputArguments(syntax);

    /** Makes the step, with no arguments yet. */
    public TeeCommand() {
        super(
                "tee",
                "Writes the table as write does, and passes it on.",
                "read trips.csv then tee trips.parquet then count --by road");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        context.console().outliveClosedPipe();
        return input.tee(target.sink(context), target.describe());
    }
}
