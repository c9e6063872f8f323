package io.dstream.cli;

import java.util.List;

/** The steps that order, group and combine whole tables. */
final class TableCommands extends Topic {
    TableCommands() {
        super(
                "Sorting, grouping and joining",
                List.of("sort", "aggregate", "distinct", "duplicates", "join", "stack", "glue"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "sort" -> new SortCommand();
            case "aggregate" -> new AggregateCommand();
            case "distinct" -> new DistinctCommand();
            case "duplicates" -> new DuplicatesCommand();
            case "join" -> new JoinCommand();
            case "stack" -> new StackCommand();
            case "glue" -> new GlueCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
