package io.dstream.cli;

import io.dstream.transforms.Describe;
import io.dstream.transforms.Pipeline;

final class DescribeCommand extends StepCommand {
    private final Argument histograms = syntax.flag("--histograms", "Add a small histogram of each column.");

    DescribeCommand() {
        super("describe", "Gives counts, mean, deviation and range for each column.", "read trips.csv then describe");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return histograms.isGiven() ? input.then(Describe.withHistograms()) : input.describe();
    }
}
