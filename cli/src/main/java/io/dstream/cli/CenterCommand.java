package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class CenterCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of numbers.");
    private final Argument scale = syntax.flag("--scale", "Also divide by the standard deviation.");

    CenterCommand() {
        super(
                "center",
                "Subtracts from each column its mean over the whole table.",
                "read trips.csv then center speed --scale");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return scale.isGiven() ? input.centerAndScale(columns.columns()) : input.center(columns.columns());
    }
}
