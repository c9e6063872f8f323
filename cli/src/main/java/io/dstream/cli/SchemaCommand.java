package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class SchemaCommand extends StepCommand {

    SchemaCommand() {
        super("schema", "Gives the name and type of each column.", "read trips.csv then schema");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.schemaTable();
    }
}
