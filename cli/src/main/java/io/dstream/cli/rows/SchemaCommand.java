package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class SchemaCommand extends StepCommand {

    public SchemaCommand() {
        super("schema", "Gives the name and type of each column.", "read trips.csv then schema");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.schemaTable();
    }
}
