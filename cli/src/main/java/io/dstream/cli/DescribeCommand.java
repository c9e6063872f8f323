package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class DescribeCommand extends StepCommand {
    DescribeCommand() {
        super("describe", "Gives counts, mean, deviation and range for each column.", "read trips.csv then describe");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.describe();
    }
}
