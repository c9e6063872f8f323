package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoders;
import io.dstream.stats.encode.Encoding;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.List;

public final class EncodeCommand extends StepCommand {
    private final Argument fit = syntax.option(
            "--fit",
            "COL=KIND[:ARG]",
            "label, one-hot[:TOP], frequency, target-mean[:SMOOTHING], weight-of-evidence[:SMOOTHING],"
                    + " impute[:mean|median|mode] or standardize.");
    private final Argument target = syntax.option("--target", "COL", "What target-mean and weight-of-evidence learn.");
    private final Argument folds = syntax.option("--folds", "N", "The folds in which those encode training rows (5).");
    private final Argument save = syntax.option("--save", "FILE", "Also save the fitted encoders as JSON.");
    private final Argument load = syntax.option("--load", "FILE", "Apply saved encoders to new rows.");

    public EncodeCommand() {
        super(
                "encode",
                "Fits encoders to columns, or applies saved ones.",
                "read trips.csv then encode --fit road=one-hot --fit speed=impute:median --save encoders.json");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (load.isGiven()) {
            for (Argument option : List.of(fit, target, folds, save)) {
                if (option.isGiven()) {
                    throw syntax.misuse(
                            "--load applies encoders as they were fitted, and takes no " + option.name() + ".");
                }
            }
            Pipeline encoded = input;
            for (String file : load.texts()) {
                encoded = encoded.then(Encoders.load(Path.of(file)));
            }
            return encoded;
        }
        if (!fit.isGiven()) {
            throw syntax.misuse("encode needs --fit COL=KIND for training rows, or --load FILE for new ones.");
        }
        Encoding encoding = Encoding.of(fit.pairs(Encoder::parse));
        encoding = target.isGiven() ? encoding.target(target.column()) : encoding;
        encoding = folds.isGiven() ? encoding.folds(folds.asInt()) : encoding;
        Encoding.Fit fitted = encoding.fit(input);
        return save.isGiven()
                ? fitted.trainingRows().then(new SaveEncoders(fitted.encoders(), save.text()))
                : fitted.trainingRows();
    }
}
