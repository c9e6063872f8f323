package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class SegmentCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The keys.");

    SegmentCommand() {
        super(
                "segment",
                "Starts a segment wherever a key differs from the row before.",
                "read trips.csv then segment trip then aggregate 'top = max(speed)'");
    }

    @Override
    Pipeline apply(Pipeline input) {
        return input.segment(columns.columns());
    }
}
