package io.dstream.cli.models;

import io.dstream.PlanException;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.SideFile;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.Predictor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Supplier;

/** A step that fits a formula, and may save the result for {@code predict}. */
abstract class RegressionCommand extends StepCommand {
    private static final MathContext SHOWN_DIGITS = new MathContext(7);

    final Argument formula = syntax.operands("FORMULA", "1", "The model, as in R, in one argument.");
    final Argument weights = syntax.option("--weights", "COL", "A column or an expression that weighs the rows.");
    final Argument offset =
            syntax.option("--offset", "COL", "A column or an expression to add to the linear predictor.");
    private final Argument by = syntax.option("--by", "KEY,...", "Give a fit for each group.");
    final Argument confidence = syntax.option("--confidence", "P", "The level of the intervals: 0.95 unless given.");
    final Argument summary = syntax.flag("--summary", "Give one row about the fit, not a row for each term.");
    private final Argument save = syntax.option("--save", "FILE", "Also save the model as JSON, for predict.");

    RegressionCommand(String name, String summary, String example) {
        super(name, summary, example);
    }

    /** Returns the keys of the groups. */
    final String[] keys() {
        if (by.isGiven() && save.isGiven()) {
            throw new PlanException(
                    "--save holds one model, so it cannot go with --by. Filter for one group, or make the key a term, as in y ~ g / x.");
        }
        return by.columns();
    }

    /** Saves the model if asked to, and tells what the table of terms does not. */
    final void finish(Predictor model, Supplier<String> outline, CommandContext context) {
        if (save.isGiven()) {
            SideFile.save(save.text(), this, model::save);
        }
        if (!summary.isGiven() && !by.isGiven()) {
            context.settings().notices().accept(outline.get());
        }
    }

    static String rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, SHOWN_DIGITS).toString() : "undefined";
    }
}
