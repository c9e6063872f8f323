package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class SortCommand extends StepCommand {
    private final Argument keys = syntax.operands("COL[:desc]", "1..*", "The keys. Nulls come last in both directions.");

    SortCommand() {
        super("sort", "Sorts the rows. Those with equal keys keep their order.", "read trips.csv then sort speed:desc trip");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.sort(keys.columns());
    }
}
