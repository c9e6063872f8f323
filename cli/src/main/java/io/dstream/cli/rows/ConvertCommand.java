package io.dstream.cli.rows;

import io.dstream.Type;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.Map;

public final class ConvertCommand extends StepCommand {
    private final Argument types =
            syntax.operands("COL=TYPE", "1..*", "A column and a type, such as int32, string or date.");
    private final Argument orNull = syntax.flag("--or-null", "Make null the values that do not fit.");

    public ConvertCommand() {
        super(
                "convert",
                "Changes the types of columns, and fails on a value that does not fit.",
                "read trips.csv then convert gear=uint8 speed=float32");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Map<String, Type> targets = types.pairs(Type::parse);
        return orNull.isGiven() ? input.convertOrNull(targets) : input.convert(targets);
    }
}
