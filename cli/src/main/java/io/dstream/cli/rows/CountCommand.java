package io.dstream.cli.rows;

import io.dstream.cli.console.Context;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

final class CountCommand extends StepCommand {

    CountCommand() {
        super("count", "Gives the number of rows in the whole table.", "read trips.csv then count");
    }

    @Override
    public Pipeline apply(Pipeline input, Context context) {
        return input.count();
    }
}
