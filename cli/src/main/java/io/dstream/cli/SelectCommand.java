package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class SelectCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The columns to keep.");

    SelectCommand() {
        super("select", "Keeps the given columns, in the given order.", "read trips.csv then select trip speed");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.select(columns.columns());
    }
}
