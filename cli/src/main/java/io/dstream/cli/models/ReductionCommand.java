package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.SideFile;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.DimensionReduction;
import io.dstream.stats.model.Reduction;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.List;

/** A step that finds directions among columns, and may save them, or score rows by saved ones. */
abstract class ReductionCommand extends StepCommand {
    final Argument columns = syntax.operands("COL", "0..*", "Columns of numbers.");
    private final Argument scores = syntax.option("--scores", "K", "Keep the rows, and add their first K scores.");
    private final Argument save = syntax.option("--save", "FILE", "Also save the directions as JSON.");
    private final Argument load = syntax.option("--load", "FILE", "Add the scores of saved directions to new rows.");
    private final Argument prepared =
            syntax.flag("--prepared", "With --load: the rows have been through the learnt steps before the fit.");
    private final Argument raw = syntax.flag("--raw", "With --load: the rows have not, even if they look so.");
    private final String name;

    ReductionCommand(String name, String summary, String example) {
        super(name, summary, example);
        this.name = name;
    }

    /** Returns the options that only a fit takes. */
    abstract List<Argument> fitOptions();

    /** Returns the step that fits, and that hands its result to {@link #finish}. */
    abstract DimensionReduction<?> fitting();

    @Override
    public final Pipeline apply(Pipeline input, CommandContext context) {
        if (!load.isGiven()) {
            if (!columns.isGiven() || prepared.isGiven() || raw.isGiven()) {
                throw syntax.misuse(
                        name + " needs columns to fit, or --load FILE, which alone takes --prepared or --raw.");
            }
            return input.then(scores.isGiven() ? fitting().scores(scores.asInt()) : fitting());
        }
        if (columns.isGiven()
                || save.isGiven()
                || Argument.countGiven(raw, prepared) > 1
                || fitOptions().stream().anyMatch(Argument::isGiven)) {
            throw syntax.misuse(
                    "--load applies directions as they were fitted, and takes only --scores and --prepared or --raw.");
        }
        Reduction saved = wanted(Reduction.load(Path.of(load.text())));
        saved = raw.isGiven() ? saved.forRawRows() : saved;
        return input.then(prepared.isGiven() ? saved.forPreparedRows() : saved);
    }

    final String required(Argument response) {
        if (!response.isGiven()) {
            throw syntax.misuse(name + " needs " + response.name() + " COL.");
        }
        return response.column();
    }

    final void finish(Reduction fitted) {
        if (save.isGiven()) {
            SideFile.save(save.text(), this, wanted(fitted)::save);
        }
    }

    private Reduction wanted(Reduction all) {
        return scores.isGiven() ? all.first(scores.asInt()) : all;
    }
}
