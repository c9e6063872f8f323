package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class CountCommand extends StepCommand {

    CountCommand() {
        super("count", "Gives the number of rows in the whole table.", "read trips.csv then count");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.count();
    }
}
