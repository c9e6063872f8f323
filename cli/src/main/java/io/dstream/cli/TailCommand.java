package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class TailCommand extends StepCommand {
    private final Argument rows = syntax.operands("N", "0..1", "The number of rows (10).");

    TailCommand() {
        super("tail", "Keeps the last rows.", "read trips.csv then tail 5");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.tail(rows.asLong(10));
    }
}
