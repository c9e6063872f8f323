package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class RenameCommand extends StepCommand {
    private final Argument names = syntax.operands("OLD=NEW", "1..*", "A column and its new name.");

    RenameCommand() {
        super(
                "rename",
                "Gives columns new names, all at once.",
                "read trips.csv then rename lat=latitude lon=longitude");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.rename(names.pairs(name -> name));
    }
}
