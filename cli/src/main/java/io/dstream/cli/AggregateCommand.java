package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class AggregateCommand extends StepCommand {
    private final Argument definitions = syntax.operands(
            "'NAME = EXPR'", "1..*", "A column, from count, sum, mean, min, max, var, sd, first and last.");

    AggregateCommand() {
        super(
                "aggregate",
                "Gives one row for each segment, led by its keys, or one row in all.",
                "read trips.csv then segment trip then aggregate 'n = count()' 'top = max(speed)'");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.aggregate(definitions.texts().toArray(String[]::new));
    }
}
