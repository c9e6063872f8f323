package io.dstream.cli;

import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;

final class DesignCommand extends StepCommand {
    private final Argument formula = syntax.operands("FORMULA", "1", "The terms, as in R, in one argument.");

    DesignCommand() {
        super(
                "design",
                "Replaces the columns by the design matrix of a formula.",
                "read trips.csv then design '~ road * speed'");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.then(Design.of(formula.text()));
    }
}
