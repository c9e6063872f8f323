package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Sample;

public final class SampleCommand extends StepCommand {
    private final Argument rows = syntax.option("--rows", "N", "Draw so many rows.");
    private final Argument fraction = syntax.option("--fraction", "F", "Draw this share of the rows, from 0 to 1.");
    private final Argument by = syntax.option("--by", "COL,...", "Draw them from each group.");
    private final Argument weight = syntax.option("--weight", "COL", "Make a row's chance follow this column.");
    private final Argument seed = syntax.option("--seed", "S", "A whole number that decides the rows (0).");

    public SampleCommand() {
        super("sample", "Keeps random rows, in their order.", "read trips.csv then sample --rows 2 --by road --seed 7");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (Argument.countGiven(rows, fraction) != 1) {
            throw syntax.misuse("sample needs either --rows or --fraction.");
        }
        Sample sample = rows.isGiven() ? Sample.rows(rows.asLong()) : Sample.fraction(fraction.asDouble(1));
        sample = weight.isGiven() ? sample.weight(weight.column()) : sample;
        return input.sample(sample.by(by.columns()).seed(seed.asLong(0)));
    }
}
