package io.dstream.cli;

import java.util.List;

/** The steps that tell about a whole table. */
final class SummaryCommands extends Topic {
    SummaryCommands() {
        super("Summaries", List.of("count", "schema", "describe", "compare"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "count" -> new CountCommand();
            case "schema" -> new SchemaCommand();
            case "describe" -> new DescribeCommand();
            case "compare" -> new CompareCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
