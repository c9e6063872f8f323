package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class DropCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The columns to leave out.");

    DropCommand() {
        super("drop", "Keeps all but the given columns.", "read trips.csv then drop lat,lon");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.drop(columns.columns());
    }
}
