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
        // The pass that applies the design gives the same notices as the one that fits it.
        Pipeline quiet = input.with(input.settings().withNotices(notice -> {}));
        return input.then(Design.fit(formula.text(), quiet));
    }
}
