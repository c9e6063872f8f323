package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.Predictor;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

public final class PredictCommand extends StepCommand {
    private final Argument file = syntax.operands("FILE", "1", "A model that glm or cox saved.");
    private final Argument name = syntax.option("--name", "NAME", "The name of the new column (prediction).");
    private final Argument linear =
            syntax.flag("--linear", "Give the linear predictor, such as the log odds, not the mean.");
    private final Argument unseen =
            syntax.option("--unseen", "WHAT", "For a level that the fit never saw: error (the default) or null.");
    private final Argument prepared =
            syntax.flag("--prepared", "The rows have been through the learnt steps before the fit, such as center.");
    private final Argument raw = syntax.flag("--raw", "The rows have not, even if they look so.");

    private enum Unseen {
        ERROR,
        NULL
    }

    public PredictCommand() {
        super("predict", "Adds the predictions of a saved model.", "read new.csv then predict model.json");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (raw.isGiven() && prepared.isGiven()) {
            throw syntax.misuse("Rows are either --raw or --prepared.");
        }
        Predictor model = Predictor.load(Path.of(file.text()));
        model = name.isGiven() ? model.named(name.column()) : model;
        boolean skipsUnseen = unseen.isGiven() && unseen.asChoice("choice", Unseen.values()) == Unseen.NULL;
        model = skipsUnseen ? model.nullForUnseenLevels() : model;
        model = raw.isGiven() ? model.forRawRows() : model;
        model = prepared.isGiven() ? model.forPreparedRows() : model;
        return input.then(linear.isGiven() ? model.linear() : model);
    }
}
